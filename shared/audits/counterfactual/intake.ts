import type { Attribute } from '../../config/domain.js';
import type { CaseRow } from '../../domains/read-cases.js';
import type { BlindSpot } from '../../engine/verdict.js';
import type { ConfiguredModel } from '../../models/model.js';
import type { TableSource } from '../../tables/table.js';
import type { Layout } from './own-system/layout.js';
import type { OwnCases } from './own-system/own-cases.js';
import type { Options, Spec } from './spec.js';

export interface IntakeRequest {
  readonly source: TableSource;
  readonly options: Options;
  readonly model: ConfiguredModel;
  readonly own: OwnCases;
  readonly audited: readonly Attribute[];
}

/** A file being read into cases, and checked as it is. */
export interface Intake {
  readonly summary: Spec['input'];
  readonly layout?: Layout;
  /** It can be read once. */
  readonly cases: AsyncIterable<CaseRow>;
  /** Call it after the last case. It throws when no audit of the file could see anything. */
  blindSpots(): BlindSpot[];
}
