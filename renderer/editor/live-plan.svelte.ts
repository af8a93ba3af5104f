import type { Moment } from '@shared/operations/declaring/keyframes';
import type { Document } from '@shared/document/document';
import { planDocument, type DocumentPlan } from '@shared/planning/layers/plan-document';
import type { DocumentPlanOptions } from '@shared/planning/layers/layer-planner';
import type { Planner } from '@shared/planning/planner';
import { explainError, withUsualStep } from '../ui/explain-error';

const NEXT_STEP = 'Undo the last change, or switch off the operation that causes this.';

interface PlanRequest {
  readonly planner: Planner;
  readonly document: Document;
  readonly moment: Moment;
  readonly focus: string | undefined;
  /** Gives what to plan in place of a document whose last edit has yet to be completed. */
  readonly complete?: ((options: DocumentPlanOptions) => Promise<Document>) | undefined;
}

/** Keeps a plan up with a document that changes faster than it can be planned. */
export class LivePlan {
  /** The last plan that succeeded. */
  plan = $state.raw<DocumentPlan>();
  /** Why the newest request has no plan, as a sentence. */
  problem = $state<string>();
  busy = $state(false);
  #waiting: PlanRequest | undefined;
  #underway: AbortController | undefined;
  #finished: Promise<void> = Promise.resolve();

  request(request: PlanRequest): void {
    this.#waiting = request;
    if (!this.#underway) this.#finished = this.#catchUp();
  }

  /** Gives up the planning that is under way, which can take long if it has to analyse a picture. */
  interrupt(): void {
    this.#underway?.abort();
  }

  /** Resolves when every request so far has been answered. */
  settled(): Promise<void> {
    return this.#finished;
  }

  async #catchUp(): Promise<void> {
    this.busy = true;
    while (this.#waiting) {
      const { planner, document, moment, focus, complete } = this.#waiting;
      this.#waiting = undefined;
      this.#underway = new AbortController();
      const { signal } = this.#underway;
      try {
        const options = { moment, focus, signal };
        const completed = complete ? await complete(options) : document;
        this.plan = await planDocument(planner, completed, options);
        this.problem = undefined;
      } catch (error) {
        if (!signal.aborted) this.problem = explainError(withUsualStep(error, NEXT_STEP));
      }
    }
    this.#underway = undefined;
    this.busy = false;
  }
}
