import { compile, type JSONSchema } from 'json-schema-to-typescript';
import { z } from 'zod';
import { ERROR_KINDS } from '@shared/base/error-codes';
import { NOTICE_CODES } from '@shared/base/notices';
import { MERGE_OPTIONS } from '@shared/files/batch/merge';
import { BATCH_OPTIONS } from '@shared/files/batch/options';
import { READ_OPTIONS } from '@shared/files/formats/read-options';
import { OUTPUT_OPTIONS } from '@shared/files/output/options';
import { optionSchemas, recipeJsonSchema } from '@shared/files/recipe/json-schema';
import { DATA_OPTIONS } from '@shared/files/recipe/options';
import { inputInfoSchema } from '@shared/protocol/render';

const BANNER =
  '// Made from the declarations of operations, options and codes by `npm run schema`.';

/** The library's types that follow from declarations, unformatted. */
export function declaredTypes(): Promise<string> {
  const { definitions = {}, ...recipe } = recipeJsonSchema() as JSONSchema;
  const { operations, ...values } = definitions;
  const options = (table: Parameters<typeof optionSchemas>[0]): JSONSchema => ({
    type: 'object',
    properties: optionSchemas(table) as JSONSchema['properties'],
  });
  const schema = {
    ...recipe,
    title: 'RecipeFile',
    definitions: {
      ...values,
      // As any string, it would let a misspelt choice through.
      field: { tsType: '`${string}{${string}}${string}`' },
      DataOptions: options(DATA_OPTIONS),
      operations: { type: 'array', items: { $ref: '#/definitions/Operation' } },
      Operation: operations?.items,
      OutputOptions: options(OUTPUT_OPTIONS),
      ReadOptions: options(READ_OPTIONS),
      MergingOptions: options(MERGE_OPTIONS),
      RunOptions: options(BATCH_OPTIONS),
      Info: z.toJSONSchema(inputInfoSchema, { target: 'draft-7' }),
      ErrorCode: { enum: Object.keys(ERROR_KINDS) },
      NoticeCode: { enum: NOTICE_CODES },
    },
  };
  // Without this round trip, a key that is undefined counts as given.
  return compile(JSON.parse(JSON.stringify(schema)), 'RecipeFile', {
    bannerComment: BANNER,
    additionalProperties: false,
    ignoreMinAndMaxItems: true,
    unreachableDefinitions: true,
    format: false,
  });
}
