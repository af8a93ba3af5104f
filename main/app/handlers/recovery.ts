import type { RECOVERY_REQUESTS } from '@shared/protocol/recovery';
import type { Handlers } from '@shared/protocol/responder';
import { stepsLeftOutNotices } from '../../storage/project/contents';
import { RESUME_SWITCH } from '../launch-arguments';
import type { Services } from '../services';

let resumesAll = process.argv.includes(RESUME_SWITCH);

export function recoveryHandlers({
  recovery,
  grants,
}: Services): Handlers<typeof RECOVERY_REQUESTS> {
  return {
    'recovery.keep'({ id, tab, grant, change, afresh }) {
      const file = grant ? { ...grants.knownOf(grant), path: grants.pathOf(grant) } : undefined;
      return recovery.keep(id, { tab, file }, change, afresh);
    },

    'recovery.drop': ({ id }) => recovery.drop(id),

    async 'recovery.list'() {
      const { documents, problems } = await recovery.list();
      const listed = documents.map((one) => ({ ...one, resumes: one.resumes || resumesAll }));
      resumesAll = false;
      return { documents: listed, problems };
    },

    async 'recovery.restore'({ id }) {
      const { history, stepsLeftOut, file: known } = await recovery.restore(id);
      const file = known && grants.grant(known.path);
      if (file) grants.setKnown(file.grant, known);
      return { history, file, notices: stepsLeftOutNotices(stepsLeftOut) };
    },
  };
}
