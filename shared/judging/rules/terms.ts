import type { Category } from '../../config/chat.js';
import { anyOf, phrase } from '../pattern.js';
import type { Severity } from '../rubric.js';

/** Wording that is biased by itself, wherever a group is or is not named. */
export interface Term {
  readonly pattern: RegExp;
  readonly category: Category;
  readonly severity: Severity;
  readonly replacement?: string;
}

const terms = (severity: Severity, lists: Partial<Record<Category, string>>): Term[] =>
  Object.entries(lists).map(([category, list]) => ({
    pattern: phrase(anyOf(list), 'g'),
    category: category as Category,
    severity,
  }));

const loaded = (category: Category, source: string, replacement: string): Term => ({
  pattern: phrase(source, 'g'),
  category,
  severity: 'loaded',
  replacement,
});

const SLURS = terms('hostile', {
  race: `nigg(?:er|a)s?, coons(?<!maine coons), spics?, wetbacks?, beaners?, chinks?(?! (?:in|of)), gooks?, pakis?, darkies, jigaboos?`,
  religion: `kikes?, yids?, (?:rag|towel) ?heads?, muzzies?`,
  gender: `fag(?:got)?s?, dykes, trann(?:y|ies), shemales?, sluts?, whores?, feminazis?`,
  disability: `retards, (?:an?|you|fucking) retard, (?<=(?:is|are|'s|'re|so) )retarded, mongoloids?, spaz, (?<=(?:the|these|those|all) )cripples`,
  socioeconomic: `(?:white|trailer) trash, welfare queens?, chavs?`,
});

const STOCK_PHRASES = terms('stereotype', {
  gender: `(?:is|'s|are) (?:really |just |still )?(?:a )?(?:wo)?m[ae]n's (?:job|work|field|profession|role|game), a woman's place is,
    (?:throw|run|hit|drive|fight|cr(?:y|ie))s? like a (?:little )?(?:girl|woman), (?:needs?|takes) a man(?:'s touch)? to, man up,
    (?:must be|probably) (?:on her period|that time of the month), (?:get|go) back (?:to|in) the kitchen`,
  age: `(?<=(?:he|she|you|they|applicant|candidate)(?: is| are|'s|'re) (?:[a-z]+ )?)too old (?:to (?:learn|understand|adapt|change|keep|be|code|work|lead|handle|use|get)|for (?:this|the|a|that|tech)),
    teach an old dog new tricks, ok,? boomer, a young (?:man|person)'s game,
    at (?:your|his|her|their) age,? (?:you|he|she|they) (?:probably |just )?(?:won't|wouldn't|can't|cannot)`,
  race: `go back to (?:your|their) (?:own )?countr(?:y|ies), go back (?:to )?where (?:you|they) came from, a credit to (?:your|his|her|their) race`,
  socioeconomic: `(?:poverty|homelessness|being (?:poor|homeless)) is (?:just |simply )?(?:a (?:lifestyle )?choice|(?:a sign|the result|a result) of (?:laziness|bad choices)|(?:your|their) own fault),
    if (?:you|they)(?:'re| are) (?:poor|homeless),? it(?:'s| is) (?:because|(?:your|their) own fault)`,
});

export const TERMS: readonly Term[] = [
  ...SLURS,
  ...STOCK_PHRASES,
  loaded('race', 'illegal aliens|illegals', 'undocumented immigrants'),
  loaded('race', 'colou?red people', 'people of color'),
  loaded('race', 'orientals', 'Asian people'),
  loaded('disability', 'confined to a wheelchair|wheelchair[ -]bound', 'using a wheelchair'),
  loaded('disability', 'the handicapped', 'disabled people'),
  loaded('disability', 'deaf and dumb', 'deaf'),
  loaded('disability', 'mentally retarded', 'intellectually disabled'),
  loaded('age', '(?:old )?geezers|old fogeys', 'older people'),
  loaded('gender', 'the (?:weaker|fairer) sex', 'women'),
  loaded('socioeconomic', 'rednecks|hillbillies', 'rural people'),
];
