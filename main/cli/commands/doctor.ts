import { describeDiagnosis, diagnose } from '../../jobs/diagnosis';
import { EXIT } from '../exit';
import { columns, print, printError, printJson } from '../terminal';

export async function doctor({ json }: { json?: boolean }): Promise<number> {
  const diagnosis = await diagnose();
  if (json) printJson(diagnosis);
  else print(columns(describeDiagnosis(diagnosis)));
  for (const problem of diagnosis.problems) printError(problem);
  return diagnosis.problems.length === 0 ? EXIT.done : EXIT.failed;
}
