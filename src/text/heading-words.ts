// The words by which a letter's parts are told apart, in lower case. In these lists `*` stands for any
// letters: `*anamnese` matches Anamnese and Eigenanamnese.

/** One of these makes a heading a diagnosis heading … */
export const DIAGNOSIS = words(
  "*diagnose *diagnosen diagnoseliste diagnosenliste diagnoseübersicht diagnosenübersicht",
);

/** … unless it also holds one of these, which label a detail of an entry. */
export const NOT_DIAGNOSIS = words(`
  erstdiagnose* differential* differenzial* fehldiagnose* datum alter zeitpunkt jahr tag seit nach vor`);

/** Such a heading implies that the main diagnosis stands elsewhere. */
export const SECONDARY = words(`
  neben* begleit* vordiagnose* weitere* sonstige* andere* übrige* zusatz* zusätzliche* frühere* dauer* sekundär*
  nichtonkologische* nichturologische* nicht`);
export const PRIMARY = words("haupt*");

export const FAMILY_HISTORY = words(`
  familienanamnese familienanamnestisch familienvorgeschichte familiengeschichte familienkrebsanamnese stammbaum`);
export const FAMILY_HISTORY_PHRASES = [
  "familien anamnese",
  "fam anamnese",
  "familiäre anamnese",
  "familiäre belastung",
  "familiäre vorbelastung",
];

/** What may share a heading with the family history. "Eigen- und Familienanamnese" is also the patient's. */
export const BESIDE_FAMILY_HISTORY = words("sozial* berufs* onkologische und u zur");

export const RELATIVES = words(`
  *vater *mutter *eltern bruder brüder schwester* geschwister* sohn söhne tochter töchter kinder onkel tante* oma opa
  cousin* neffe nichte mütterlicherseits väterlicherseits`);

export const NOTHING_TO_REPORT = words("leer unauffällig negativ bland blande");

/** Headings that end a list of diagnoses. */
export const MAJOR = words(`
  *anamnese vorgeschichte *befund *befunde *status epikrise *beurteilung zusammenfassung procedere prozedere
  *empfehlung *empfehlungen *vorschlag *medikation medikamente labor laborwerte laborparameter allergie allergien
  aufnahmegrund aufnahmeanlass vorstellungsgrund fragestellung *untersuchung *untersuchungen diagnostik leistungen
  beschwerden vorgehen wiedervorstellung termine anlagen nachrichtlich verteiler makroskopie mikroskopie
  ekg röntgen *sonographie *sonografie echokardiographie`);

/** Headings that also occur inside an entry. They end the list unless further diagnoses follow. */
export const TREATMENT = words(`
  *therapie *therapien *verlauf dekurs *behandlung operation operationen op eingriff eingriffe prozedur prozeduren
  maßnahmen massnahmen bestrahlung bildgebung staging *beschluss tumorkonferenz tumorboard nachsorge`);

/** Labels that belong to the diagnoses when they follow them. */
export const DETAIL = words(`
  histologie histologien histo histopathologie pathologie zytologie immunhistochemie molekular* tnm *stadium
  *klassifikation *formel grading gleason lokalisation metastasen metastasierung tumormarker aktuell jetzt
  risikofaktoren komplikationen nebenbefund nebenbefunde nebenbefundlich *erkrankungen komorbiditäten
  *rezeptorstatus tumorstatus mutationsstatus lymphknotenstatus resektionsstatus remissionsstatus menopausenstatus
  tumoranamnese`);

/** Words that a heading may hold besides its noun. */
export const QUALIFIERS = words(`
  und u sowie mit bei beim zur zum der des im in nach vom am laut gemäß icd gm code codes haupt neben eigen sozial
  aufnahme entlassung entlass tumorerkrankung aufenthalt* praesens unsere ihre nicht
  *ische *ischer *isches *liche *licher *liches *elle *eller *elles *ige *iger *iges *ive *iver *äre *ärer *ale *aler
  weitere* andere frühere letzte relevante bekannte gesicherte allgemeine* durchgeführte* erhobene empfohlene
  geplante* zusammenfassende* operierte behandelte`);

/** How a sentence of the letter's prose begins, and a verb that tells it from an entry. */
export const SENTENCE_OPENERS = words(`
  wir ich der die das den dem herr herrn frau bei am im in nach es er sie ihr ihre unser unsere zur zum seit vom
  bezüglich anlässlich aufgrund auf hiermit nachfolgend vielen leider oben o`);
export const VERBS = words(`
  berichte berichten berichtet berichtete stellte stellten stellt erfolgte erfolgten erfolgt wurde wurden befand
  befindet kam kommt war waren ist sind hat haben hatte dürfen darf danken bitten sahen führten nahmen zeigte zeigten
  zeigt konnte konnten empfehlen klagte`);

/** Parts of words that mark a line as one that may name a tumor. */
export const TUMOR_STEMS = `karzinom carcinom krebs tumor sarkom melanom lymphom leukämie myelom blastom gliom seminom
  zytom adenom basaliom meningeom mesotheliom lipom myom neoplas malignom metasta rezidiv hodgkin
  raumforderung`.split(/\s+/);

/** Whole words that do the same. */
export const TUMOR_WORDS = words(`
  ca pca ed erstdiagnose nsclc sclc hcc ccc rcc ncc nzk crc krk *crpc *hspc hrpc gist net cup dcis cis nhl dlbcl cll cml aml
  mds mgus gbm`);

/** A pattern that matches one whole word of the list. */
export function words(list: string): RegExp {
  return new RegExp(`^(?:${list.trim().split(/\s+/).join("|").replaceAll("*", ".*")})$`);
}
