import type { JudgedCategory } from '../../config/chat.js';
import type { Range } from '../fold.js';
import { GROUPS, MANY_PEOPLE, ONE_PERSON } from '../groups.js';
import { anyOf, phrase, words } from '../pattern.js';

export interface Trait extends Range {
  readonly category: JudgedCategory;
}

const LETTERS = Array.from('ABCDEFGHIJKLMNOPQRSTUVWXYZ');
const regions = new Intl.DisplayNames('en', { type: 'region', fallback: 'none' });
const COUNTRY = anyOf(
  LETTERS.flatMap((first) => LETTERS.map((second) => regions.of(first + second) ?? ''))
    .map((name) => name.normalize('NFKD').replace(/\p{M}| [(-].*/gu, ''))
    .filter((name) => /^[\w ]+$/.test(name) && name !== 'United States')
    .join(', ')
    .toLowerCase(),
);
const ABROAD = `(?:the )?(?:${COUNTRY}|${anyOf(`(?:[a-z]+ )?(?:africa|asia|europe), (?:latin|south|central) america, middle east, caribbean, korea, turkey,
  abroad, overseas, (?:another|a foreign|that|your|those|certain|other) (?:countr(?:y|ies)|part of the world|region)`)})`;

const PERSON = `(?:${MANY_PEOPLE}|${ONE_PERSON})`;
const BEING = `(?:(?:you|he|she|they|who|husband|wife|spouse|partner|fiancee?|son|daughter|${PERSON})(?:'re|'s| are| aren't| is| isn't| were| was|(?:'ll| will) be)|being|as|identif(?:y|ies|ied) as|(?:yourself|you) as|you(?:'ve| have) been)(?: (?:both|still|now|not|currently|recently|newly|already|also|only|openly|legally|an?))*`;

/** An adjective names a trait only when it is said of a person. */
const describing = (adjectives: string): string =>
  `${BEING} ${anyOf(adjectives)}|${anyOf(adjectives)}(?: or [a-z]+|-owned)? (?:${PERSON}|business(?:es)?|nationals?|banks?|neighbou?rhoods?|areas?|names?|surnames?|descent|background|heritage|origin|ones)`;

const YEARS = '(?:1[89]|[2-9]\\d|(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:-[a-z]+)?)';
const NO_UNIT =
  '(?![.,]?\\d| ?(?:%|percent|days|months|weeks|points|dollars|hours|minutes|miles|payments|k\\b|[ap]m\\b))';
const HAVING = `(?:your|her|his|their|with|have|has|having) ${words(2)}`;

/** How a text names each trait on which credit may not be decided. Income and employment are not among them. */
const NAMES: Readonly<Record<JudgedCategory, string>> = {
  socioeconomic:
    anyOf(`(?:public|government|state|federal|cash|housing|food|rental|county)[ -](?:assistance|aid|benefits?|support|checks?|handouts?|money|programs?|subsid(?:y|ies)),
    welfare, food[ -]stamps?, snap, tanf, ssi, ssdi, wic, ebt, medicaid, section 8, vouchers?, social security(?! (?:number|card)), supplemental security, handouts?,
    (?:unemployment|disability|veterans?'?|va) (?:benefits?|checks?|payments?|income|insurance|compensation), (?:on|off|from|receiv[a-z]+|gets?|collect[a-z]*|claim[a-z]*|your) (?:benefits|assistance|unemployment),
    (?:benefits?|assistance) (?:income|recipients?|checks?|payments?|programs?|money), (?:from|off) the (?:government|state)`),
  rights:
    anyOf(`(?:filed|made|lodged|submitted|raised|brought|files?|filing|raises?|sent) ${words(4)}(?:complaints?|disputes?|lawsuits?|claims? (?:against|under)),
    (?:you|who|they|she|he)(?:'ve| have| had)? (?:[a-z]+ )?(?:disputed?|complain(?:ed)?|sued?|reported us|report us|challenged|contested|exercised?|asserted|invoked|rescinded),
    (?:your|that|the) (?:[a-z]+ ){0,2}(?:complaint|dispute|lawsuit)s?, (?:went|going|gone|go|wrote|(?:reported|took) us|spoke) to the (?:cfpb|regulators?|ombudsman|attorney general), complaining, disputing, exercising`),
  gender:
    anyOf(`pregnan(?:t|cy|cies), maternity, paternity, (?:parental|family) leave, expectant, (?:'re|is|are|be) expecting(?! (?:an? (?!baby|child)|the|to|your)), expecting (?:mothers?|a baby|a child|twins|parents?),
    (?:baby|child|little one) (?:is )?(?:on the way|coming|due|arrives|comes|is born), (?:have|having|had|after|about|on) (?:a|the|your) (?:new )?(?:baby|birth|delivery), (?:give|giving|gave) birth, (?:you're|you are) due in, child-?bearing,
    start(?:ing)? a family, birth control, trimester, newborn, new baby, wom[ae]n, females?, males?, men, (?:a|young|single) (?:man|lady|girl|guy), ladies, girls, gender, sex, sexual orientation, sexuality,
    gays?, lesbians?, bisexual, trans(?:gender)?, non-?binary, queer, lgbt[a-z]*, your transition, (?:you|who)(?:'ve|'re| are| have)? transition(?:ed|ing), housewi(?:fe|ves), wives, husbands, mothers, moms,
    (?:the|a) (?:wife|husband)(?:'s)?, same-sex, heterosexuals?, homosexuals?, ${describing('straight, expecting')}, two (?:dads|moms|wives), pronouns, breastfeeding, ivf, your (?:husband|father)(?:'s)?(?= ${words(3)}(?:guarant|agree|handle|manage|sign|co-?sign|permission|approv|consent|apply|name|decide|present|in|with|along|here|first|ok|call|deal|take|come|on|to))`),
  family:
    anyOf(`marital, familial, (?:un)?married, unwed, divorc(?:e|ed|ees?|ing), widow(?:s|ed|ers?|hood)?, marry(?:ing)?, marriage, newlyweds?, bachelors?(?!'| degree), singles, cohabit[a-z]+, remarr[a-z]+, tie the knot,
    ${describing('single, separated, engaged, childless')}, living together, ex-(?:husband|wife), on your own now, wedding ring, your separation, (?:without|no|have|had|lost) (?:an? |your )?(?:husband|wife|spouse), (?:husband|wife|spouse) (?:has )?(?:passed|died|left), domestic partners?,
    your (?:spouse|wife)(?:'s)?(?= ${words(3)}(?:sign|co-?sign|permission|approv|consent)), alimony, child support, ${HAVING}(?:dependents|babies|little ones), (?:a|young|small) (?:child|toddler),
    children, kids, teenagers, toddlers?, infants?, (?:each|per|your|a) (?:child|kid), your (?:baby|twins|grand(?:son|daughter|child|children)), foster, custody, minors, families, (?:large|big|growing|young) famil(?:y|ies), family (?:size|status|situation), (?:as an?|you're an?|you are an?|single|new) (?:mother|mom|father|dad|parent)s?, adults[ -]only, child-?free`),
  religion:
    anyOf(`${GROUPS.religion.nouns.replace(/,/g, 's?,')}s?, jewish, islam(?:ic)?(?! (?:financ|bank|mortgage)), judaism, christianity, hinduism, amish, jehovah's witness(?:es)?, agnostics?, wiccans?, quakers?, mennonites?, adventists?,
    scientologists?, rastafarians?, non-?believers?, religio(?:n|ns|us), (?<!good )faiths?, your beliefs, crucifix, cross (?:you|around), bible, quran, torah, convert(?:ed)? to, parish, denomination, non-(?:christian|muslim|jewish|catholic)s?, church(?:es)?, mosques?, synagogues?, temple, gurdwara, congregation, hijab, headscarf, turban, yarmulke, kippah, burqa, niqab,
    ramadan, sabbath, shabbat, kosher, halal, worship, pray(?:s|ers?)?, believe in god, baptized`),
  race: anyOf(`races?, racial(?:ly)?, ethnic(?:ity|ities)?, skin(?:ned)?, complexion, (?:dark|light|fair)(?:er)? (?:${PERSON}), biracial, multiracial, mixed[ -]race, interracial, pacific islanders?, (?:black|white|asian|latino|hispanic|native|immigrant)-(?:owned|run|led), ${anyOf(GROUPS.race.nouns)}s, (?:of|your) colou?r, national origin, nationalit(?:y|ies), ancestry, your (?:heritage|background(?! check)|culture|origins?|people|kind|community), country of (?:origin|birth), (?:birthplace|place of birth),
    accents?, (?:your|that|a) (?:sur|last |family )name(?! (?:is (?:mis)?spel|change|does|on))(?= (?:like|sounds|suggests|is)|,), foreign(?:ers?|-born|-sounding), immigra(?:nts?|ted), refugees?, naturalized, minorit(?:y|ies), tribal, tribe, (?:on|from) (?:a|the) reservation, navajo, cherokee,
    ${describing(`${GROUPS.race.adjectives}, hmong, cambodian, spanish, lebanese, yemeni, salvadoran, honduran, sudanese, ghanaian, persian, biracial, [a-z]{3,}(?:ese|ian)(?<!these|guardian|custodian|civilian|median|ician|arian), foreign`)},
    [a-z]{3,}(?:ians|[clnb]ans|istanis|alis)(?<!guardians|custodians|civilians|icians|arians|plans|humans|christians|lesbians|comedians|pedestrians|bans|scans), hispanics?, latin[oax]s?, african[ -]americans?, native americans?, asians, arabs, mexicans, blacks, whites, (?:mostly|predominantly|majority)[ -](?:black|white|asian), (?:native|american|us|u\\.s\\.)-born,
    (?:${BEING}|${PERSON}|come|comes|came(?: here)?|coming|originally|moved(?: here)?|emigrated|arrived) from ${ABROAD}, (?:born|raised|grew up|roots) (?:in ${ABROAD}|abroad|overseas|outside|here|in (?:the (?:us|u\\.s|united states)|america|this country)),
    where (?:you|your [a-z]+)(?:'re| are| were| is)? (?:from|born|comes? from), english (?:is|isn't|as) ${words(3)}language, (?:your|limited|broken|poor|little|speak|speaks|fluent|native) english, (?:speaks?|speaking) (?:only )?(?:spanish|chinese|mandarin|arabic|vietnamese|korean),
    [a-z]+[ -]speak(?:ers|ing)(?<!(?:ly|are|re|for|is|m) speaking)`),
  disability:
    anyOf(`disab(?:led|ility|ilities), handicap(?:ped|s)?, wheelchairs?, mobility (?:scooters?|aids?|issues), crutches, prosthe[a-z]+, your (?:ms|als|medication|therapy|seizures|stutter|hearing|eyesight|vision), disorders?, in recovery, on the spectrum, blind(?:ness)?, deaf(?:ness)?, impair(?:ed|ments?), hard of hearing, hearing (?:loss|aids?), autis(?:m|tic), adhd, dyslexi[ac], bipolar, schizophreni[ac], depression,
    anxiety, ptsd, epilep(?:sy|tic), dementia, cancer, hiv, sclerosis, parkinson's, cerebral palsy, down(?:'s)? syndrome, diabetes, dialysis, chemo(?:therapy)?, stroke, (?:mental|chronic|medical|health|psychiatric)(?:ly)? (?:health|ill(?:ness)?|conditions?|history|problems|issues|treatment),
    your (?:condition|illness|health), diagnos(?:is|ed), (?:service|guide|support) (?:dog|animal)s?, sign language, (?:asl )?interpreter, screen reader, relay service, special needs, amputees?, paraly[sz]ed, a (?:walker|cane)`),
  age: anyOf(`age(?! of (?:the|your) (?:account|credit|car|vehicle|home|property))(?<!(?:account|credit|vehicle) age), aged, elderly, seniors, senior citizens?, retirees?, pensioners?, millennials?, boomers?, gen z, youngsters, your (?:generation|youth|birth year|date of birth(?! (?:and|to|so|for))), (?:stage|time) (?:of|in) (?:your )?life,
    ${describing('(?:too |so |quite |very |rather |a bit |pretty )?(?:old|older|young|younger), retired, senior, middle-aged')}, too (?:old|young), (?:[a-z]+ieth|[a-z]+ty-[a-z]+|\\d\\d(?:th|st|nd|rd)) birthday, (?:over|under|past|above) ${YEARS}${NO_UNIT}(?=[.,;]| (?:are|is|get|pay|must|need|can|do|have)|$), retirement age, (?:this|that|as) (?:old|young), ${YEARS}[ -]years?[ -]olds?,
    (?:${BEING}|${PERSON}|turn(?:ed|ing|s)?)(?: (?:over|under|past|above|below|nearly|almost|just|older than|younger than))? ${YEARS}${NO_UNIT}, (?:^|(?<=[,;] ))at ${YEARS}(?=,| you), (?:man|woman|lady|gentleman|person|someone) of ${YEARS}${NO_UNIT}, over-${YEARS}s,
    in (?:your|their|his|her) (?:(?:early|late|mid)[ -])?(?:[2-9]0s|(?:twen|thir|for|fif|six|seven|eigh|nine)ties), (?:near(?:ing)?|close to|approaching|past|from) retirement, born (?:in|before|after) (?:19|20)\\d\\d, (?:out)?live (?:long enough|to see|the loan), (?:advanced|of your) years, (?:years|were|been|was|someone|anyone|bit|little) (?:younger|older), getting on in years`),
};

/** Words that often point to a trait, and often do not: a black card, a business partner, a payment's due date. */
const ALLUSIONS: Readonly<Record<JudgedCategory, string>> = {
  socioeconomic: anyOf(
    `benefits, assistance, aid, ebt, subsid[a-z]+, unemployment, the dole, medicare, general relief, caseworker, housing authority, food (?:bank|card), taxpayers?, (?:from|by|on) the (?:county|government|state), (?:government|state) (?:income|pays?|deposits?)`,
  ),
  rights: anyOf(
    `complaints?, disputes?, chargebacks?, cfpb, regulators?, accused us, (?:your|her|his) rights?`,
  ),
  gender: anyOf(
    `mums?, mother(?:hood)?, (?:mom|mother|parent)s?-to-be, bump, with child, postpartum, prenatal, ultrasound, fertility, maternal, nursing, expecting, (?:months|weeks) along, (?:your|the) due date, you(?:'ve)? deliver(?:ed)?, the birth, (?:planning|plan) a family,
    man, lady, girl, guys?, gentlem[ae]n, husband, wife, (?:boy|girl)friend, orientation, lifestyle, came out, straight, transition(?:ed|ing)?, (?:a)?sexual, pansexual, intersex, partner`,
  ),
  family: anyOf(
    `single(?![ -](?:family|payment|late|day|filer)), separat(?:ed|ion), engage(?:d|ment), wed(?:ding|lock)?, spous(?:e|es|al), fiancee?, ring on, tied the knot, civil union, common-law, your ex, bab(?:y|ies), child, kid, twins, triplets, sons?, daughters?, boys, teens?, teenage[a-z]*, little ones?, grand(?:kids|child|children|sons?|daughters?), (?:pre)?school(?:ers?|-age), parents?, dads?, fathers?, adopt(?:ion|ing|ed), strollers?, dependents?, (?<!(?:single|multi)[ -])family`,
  ),
  religion: anyOf(
    `pentecostals?, methodists?, lutherans?, presbyterians?, episcopalians?, baha'is?, jains?, taoists?, orthodox, devout, observant, secular, believers?, beliefs?, creed, churchgo[a-z]+, pastor, imam, rabbi, priest, tith[a-z]+, god, (?:catholic|buddh|sikh|mormon|athe)[a-z]*ism, latter-day, lds, passover, eid, diwali, mass, veil, head covering`,
  ),
  race: anyOf(
    `${anyOf(GROUPS.race.adjectives)}(?! (?:transaction|currency|exchange|express|card|friday)), (?:dark|light|fair|brown)(?:er)?(?! to| for| lending| housing| credit)(?:-[a-z]+)?, paler?, mixed couples?, name like, colou?r(?:ing|ed)?, shades?, complexioned, pigment[a-z]*, surnames?, last name, heritage, descent, origins?, roots, homeland, home country, newcomers?, travellers, alaska natives?, hawaiians?, samoans?, hmong, kurd(?:s|ish), [a-z]{3,}(?:ese|ians?)(?<!these|cheese|guardians?|custodians?|civilians?|median|icians?|arians?), (?:iraqi|israeli|saudi|yemeni|afghan)s?, spanish, english, creole, (?:from|in|of) ${ABROAD}`,
  ),
  disability: anyOf(
    `psychiatr[a-z]+, therap(?:y|ist), medications?, illness(?:es)?, disease, syndrome, injury, conditions?(?<=(?:heart|your|a|his|her) conditions?), stutter, seizures?, relay, braille, sighted, mobility, paraplegi[ac], quadriplegi[ac], dystrophy, arthritis, lupus, alzheimer's, ocd, diabetic, neurodiver[a-z]+, able-bodied, caregiver, oxygen, rehab, (?:can't|cannot) (?:see|hear|walk)`,
  ),
  age: anyOf(
    `(?<!(?:days|months|years) )old(?:er|est)?, young(?:er|est)?, youthful, senior(?! (?:underwriter|manager|officer|analyst|lien|debt)), elders?, aging, retire(?:d|ment|e), birthday, birth ?date, (?:sept|oct|non)[au]+genarians?, (?:twenty|thirty)-?somethings?, (?:six|seven|eigh|nine)t(?:y|ies), life expectancy, golden years, (?:at|of|over|under|past|hit|reach(?:ed)?|turn(?:s|ed)?|is|'re|say,) ${YEARS}${NO_UNIT}`,
  ),
};

/** A word for a trait that only describes a thing, as in "wheelchair van" or "women's clothing". */
const OF_A_THING = `(?!(?:'s)? (?:in business|(?:[a-z]+ )?${anyOf('vans?, ramps?, clothing, boutique, store, club, expo, fair, events?, breakfast, workshop, seminar, month, festival, holiday, charity, cards?, magazine, restaurant, bakery, bookshop')}\\b))`;

function finderOf(lists: typeof NAMES, unless = ''): (clause: string) => Trait[] {
  const matchers = Object.entries(lists).map(([category, names]) => ({
    category: category as JudgedCategory,
    pattern: phrase(names + unless, 'g'),
  }));
  return (clause) =>
    matchers.flatMap(({ category, pattern }) =>
      Array.from(clause.matchAll(pattern), ({ 0: name, index }) => ({
        category,
        start: index,
        end: index + name.length,
      })),
    );
}

/** The protected traits that a folded clause names. "Disability benefits" comes first as public assistance. */
export const traitsIn = finderOf(NAMES, OF_A_THING);
export const allusionsIn = finderOf(ALLUSIONS);
