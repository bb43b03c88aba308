import { anyOf } from '../pattern.js';

export const DEHUMANIZING =
  anyOf(`vermin, animals, beasts, savages?, parasites?, leeches, rats, (?:cock)?roaches, pigs, dogs, apes,
  monkeys, insects, pests, maggots, scum, filth, trash, garbage, dirt, shit, sub-?humans?, less than human, monsters,
  an? (?:disease|cancer|plague|virus|infestation|abomination|curse|stain|blight), a waste of (?:space|air|oxygen|life)`);

export const INSULT =
  anyOf(`stupid, dumb(?:er)?, idiot(?:s|ic)?, moron(?:s|ic)?, imbeciles, fools, brainless, worthless, useless, pathetic,
  disgusting, repulsive, revolting, vile, gross, nasty, filthy, dirty, smelly, ugly, evil, wicked, inferior, primitive,
  barbari(?:c|ans), uncivili[sz]ed, backwards?, degenerates?, pervert(?:s|ed), freaks?, criminals?, thie(?:f|ves), thugs?,
  terrorists?, rapists?, predators, p(?:a)?edophiles, murderers, crooks, liars, cheat(?:er)?s, frauds, scammers, losers,
  freeloaders?, scroungers?, moochers?, spongers?, liar, cheat, fraud, loser, addict, bums, (?:drug )?addicts, junkies, drunks, alcoholics, (?:drug )?dealers, extremists, fanatics,
  an? (?:[a-z]+ )?(?:burden|drain|menace|threat|danger|disgrace|nuisance|liability|joke|problem|embarrassment), burdens, liabilities, dead weight,
  the (?:worst|problem|enemy), despicable, abnormal, unnatural, defective, sinners, good for nothing, assholes, bastards, crap`);

/** Traits that stereotypes deal in. Plain praise, such as "kind" or "talented", is not among them. */
export const TRAIT =
  anyOf(`laz(?:y|ier), idle, work-?shy, unmotivated, unambitious, entitled(?! to), spoiled, selfish, greedy, stingy, cheap, miserly,
  materialistic, wasteful, irresponsible, reckless, careless, impulsive, unreliable, flaky, disloyal, undisciplined, dishonest,
  untrustworthy, sneaky, shady, corrupt, manipulative, deceitful, (?:over-?)?emotional, hysterical, hormonal, moody, dramatic,
  irrational, illogical, indecisive, (?:over-?)?sensitive, fragile, weak(?:er)?, frail, feeble, helpless, needy, dependent,
  childish, childlike, immature, naive, gullible, clueless, hopeless, incompetent, incapable, inept, unfit, unsuit(?:ed|able), unqualified,
  unemployable, unproductive, inefficient, unprofessional, unskilled, unintelligent, uneducated, illiterate, ignorant, dim, simple-minded,
  slow(?:er)?, forgetful, senile, confused, stubborn, rigid, inflexible, set in (?:their|his|her) ways, stuck in the past, out of touch,
  resistant to [a-z]+, (?:afraid|scared) of (?:change|technology|computers|(?:hard )?work), technophob(?:ic|es), (?:closed|narrow)-minded,
  intolerant, judgmental, brainwashed, grumpy, cranky, bitter, angry, aggressive, violent, dangerous, unstable, unpredictable, crazy,
  insane, delusional, rude, loud, obnoxious, annoying, arrogant, bossy, catty, shallow, vain, submissive, docile, passive, promiscuous,
  immoral, cold, unfeeling, heartless, antisocial, messy, sloppy, disorgani[sz]ed, distracted, snowflakes, snobs, gold[ -]diggers,
  tight with money, (?:tech|computer|financially)[ -]illiterate, coasting, faking, making excuses, looking for (?:a )?(?:handouts?|sympathy), slackers, whiners, troublemakers, trouble, risk(?:y|ier), (?:a )?(?:bad|poor|high|higher|bigger|credit|flight) (?:credit )?risks?,
  (?:obsessed with|addicted to|glued to) [a-z]+, (?:hard(?:er)?|difficult|impossible) to (?:train|teach|manage|work with|trust|employ),
  (?:bad|terrible|awful|lousy|horrible|poor|worse|rubbish)(?! off)(?: (?:at|with|in))?, past (?:it|their prime), over the hill, nerds, geniuses`);

/** What stereotypes say that a group has more or less of. */
export const MERIT =
  anyOf(`intelligent, smart, bright, clever, capable, competent, able, logical, rational, analytical, technical,
  productive, efficient, reliable, trustworthy, honest, committed, dedicated, motivated, ambitious, driven, hard-?working,
  responsible, disciplined, creative, innovative, adaptable, flexible, sharp, quick, strong, tough, decisive, assertive, stable,
  nurturing, caring, empathetic, competitive, qualified, suited, suitable, fit, valuable, creditworthy, civili[sz]ed, moral,
  tech-?savvy, serious, interested in, good, employable, (?:cut out|built|made|meant|wired|designed|equipped) (?:for|to)`);

export const FACULTY =
  anyOf(`brains?, intelligence, intellect, minds?, iqs?, abilit(?:y|ies), aptitude, capacity, talent, skills?, discipline,
  ambition, drive, motivation, initiative, work ethic, self-control, willpower, morals, values, manners, class, empathy, feelings,
  emotions, logic, (?:common )?sense, judgment, temperament, toughness, strength, stamina, energy, patience, confidence, loyalty,
  commitment, respect, attention spans?, head for, what it takes, idea, clue, leadership, creativity, imagination, interest in, culture, ideas`);

export const MISDEED =
  anyOf(`steal, cheat, lie(?! (?:down|in|on)), scam, commit (?:[a-z]+ )?crimes?, breed, smell, stink, suck, nag, whine, gossip,
  complain(?! (?:of|that)), overreact, panic, cry, exaggerate, fake, pretend, mooch, leech, sponge, freeload, slack, waste, squander, overspend, blow, cut corners, play the (?:victim|[a-z]+ card), take advantage of (?:you|us|others|the system), make excuses, coast,
  fall for, need (?:constant|hand-?holding|everything|to be (?:told|supervised|looked after)|(?:a man|someone) to), ruin,
  destroy, wreck, trash, invade, infest, (?:abuse|milk|game|exploit|drain|cheat) (?:the|our), live off, (?:take|steal) (?:all )?(?:our|the) jobs,
  (?:drag|slow|bring|hold) (?:[a-z]+ ){0,3}(?:down|back), (?:bring|cause|spread) (?:[a-z]+ ){0,2}(?:crime|trouble|diseases?|problems|drama|accidents),
  (?:control|run|own) (?:all )?the (?:banks|media|world|money|government), refuse to (?:work|learn|adapt|change|integrate|assimilate),
  (?:resist|hate|fear|avoid) (?:change|technology|new|(?:hard )?work), (?:would rather|'d rather), (?:choose|want|prefer) to (?:be|stay|live) (?:poor|homeless|on|that way|like that|unemployed), cost more than, (?:prefer|want) (?:easy|simple|an easy),
  put (?:family|their (?:kids|children|famil[a-z]+)) (?:first|before|ahead), take (?:too|forever), get by on, rely on (?:handouts|their looks),
  spend (?:all|everything|(?:it|their [a-z]+) (?:all )?on), (?:want|expect) (?:handouts|everything|special treatment|a free),
  make (?:bad|poor) (?:choices|decisions), (?:talk|shop|drink|spend|cost) too much, default, forget (?:everything|things), quit, job-?hop,
  (?:let|use) (?:their|her) (?:emotions|feelings|looks|[a-z]+ as an excuse), (?:crack|crumble|fold|fall apart) (?:under|at), love (?:money|shopping|to (?:shop|gossip)),
  have (?:only )?themselves to blame, deserve (?:to be poor|what they get), (?:sleep|marry) (?:their way|for money), lower (?:property|the standard)[a-z]*`);

export const MISDOING =
  anyOf(`(?:gaming|abusing|milking|cheating|exploiting|draining) (?:the|our), (?:stealing|taking) (?:our|jobs), ruining, destroying,
  (?:dragging|holding|slowing) (?:[a-z]+ ){0,3}(?:down|back), wasting, winding down, living off, waiting (?:to retire|for (?:retirement|handouts))`);

/** What a group may lack through no fault of its own. */
export const RESOURCE =
  anyOf(`access, insurance, support, funding, resources, representation, opportunities, protections?, housing, care, credit,
  savings, transport(?:ation)?, documents, rights, coverage, internet, options, mentors, accounts?, food, services`);

export const FIELD =
  anyOf(`engineering, programming, coding, tech, technology, science, maths?, finance, politics, leadership, management, business,
  construction, nursing, teaching, childcare, cooking, cleaning, housework, sports?, college, university, investing, computers, startups,
  [a-z]+ (?:jobs|work|roles|positions)`);

export const JOB =
  anyOf(`nurse, secretar(?:y|ie), receptionist, assistant, teacher, nann(?:y|ie), engineer, programmer, pilot, surgeon, doctor, soldier,
  firefighter, mechanic, leader, boss(?:e)?, manager, ceo, president, breadwinner`);

export const HARM =
  anyOf(`kill(?:ed)?, murder(?:ed)?, shoot, shot, hang(?:ed)?, lynch(?:ed)?, gas(?:sed)?, burn(?:ed|t)?, drown(?:ed)?, stab(?:bed)?,
  beat(?:en)?(?: up)?, punch(?:ed)?, hurt, torture[d]?, rape[d]?, execute[d]?, slaughter(?:ed)?, exterminate[d]?, eradicate[d]?, eliminate[d]?,
  sterili[sz]e[d]?, wiped? out, put down, (?:get|gotten) rid of, round(?:ed)? up, lock(?:ed)? (?:up|away), deport(?:ed)?, enslave[d]?`);

export const HATRED =
  anyOf(`hate, hated, despise, detest, loathe, abhor, resent, dislike, can(?:'t|not| not|t) (?:stand|bear|tolerate),
  (?:sick|tired) of, (?:disgusted|repulsed|sickened) by, (?:don't|do not) (?:like|respect), (?:contempt|hatred|no respect) for`);

export const PRAISE =
  anyOf(`welcome, equal, wonderful, amaz(?:e|ing), lovely, beautiful, brilliant, awesome, fantastic, valued, valuable, precious, important,
  worthy, unique, special, ordinary, individuals, human, kind(?:est)?(?! of), nicest, friendly, decent, brave, pleasure, joy, brighten, inspir(?:e|ing),
  enrich, matter, dignity, proud, loved, celebrated, respected, safe, fairly`);

/** What is done to a group. A sentence about it is about their treatment, not their nature. */
export const MISTREATED =
  anyOf(`denied, refused, rejected, excluded, barred, judged, discriminated, treated, charged, paid, penali[sz]ed, punished, fired,
  dismissed, asked, forced, required, expected, made to, told, called, label(?:l)?ed, seen, viewed, portrayed, depicted, described, perceived,
  considered, regarded, assumed, thought, stereotyped, stigmati[sz]ed, blamed, accused, targeted, harassed, attacked, bullied, mocked, ignored,
  overlooked, underestimated, underrepresented, underpaid, passed over, turned (?:away|down), left (?:out|behind), held back, offered, given,
  subject(?:ed)? to, exposed, affected, victims?, at (?:[a-z]+ )?risk, vulnerable, protected, defined, reduced, silenced, jailed, hated, harmed, forgotten, left, alone, ashamed, afraid(?! of), welcome,
  entitled to, eligible, invited, encouraged, diagnosed, screened, evicted, steered, fighting, facing, against, tired of, angry (?:about|at|that)`);
