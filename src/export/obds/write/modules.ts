// The organ modules, from the values of a message's events.
import type { RegistryMessage } from "../../../cases/registry-message.js";
import type { ValuesOf } from "../../../fields/events/event.js";
import { eventsOf, toDay, toDecimal, unlessEmpty } from "./elements.js";

type Values = ValuesOf<"histology"> & ValuesOf<"stage"> & ValuesOf<"operation">;

const whole = (value: number | undefined): number | undefined => toDecimal(value, 0);

/** Where two events state a value, the earlier counts. */
export function toModule(message: RegistryMessage): object {
  const values: Values = Object.assign({}, ...message.events.map((event) => event.values).reverse());
  const biopsy = eventsOf(message, "histology").find((one) => one.values.coresTaken !== undefined);
  return {
    Modul_Mamma: unlessEmpty({
      Praetherapeutischer_Menopausenstatus: values.menopause,
      HormonrezeptorStatus_Oestrogen: values.estrogen,
      HormonrezeptorStatus_Progesteron: values.progesterone,
      Her2neuStatus: values.her2,
      TumorgroesseInvasiv: whole(values.invasiveSize),
      TumorgroesseDCIS: whole(values.dcisSize),
    }),
    Modul_Darm: unlessEmpty({
      RektumAbstandAnokutanlinie: whole(values.rectumHeight),
      RektumAbstandAboralerResektionsrand: whole(values.aboralMargin),
      RektumAbstandCircResektionsebene: whole(values.circumferentialMargin),
      RektumQualitaetTME: values.tmeQuality,
      ArtEingriff: values.urgency,
      GradRektumAnastomoseninsuffizienz: values.leak,
      ASA: values.asa,
      RASMutation: values.ras,
    }),
    Modul_Prostata: unlessEmpty({
      GleasonScore: toGleasonScore(values.gleason),
      AnlassGleasonScore: values.gleasonFrom,
      DatumStanzen: toDay(biopsy?.date),
      AnzahlStanzen: values.coresTaken,
      AnzahlPosStanzen: values.coresPositive,
      // The schema's least share is 1 %.
      CaBefallStanze: values.coreShare ? { Prozentzahl: Math.max(1, Math.round(values.coreShare)) } : undefined,
      PSA: toDecimal(values.psa, 3),
    }),
    Modul_Malignes_Melanom: unlessEmpty({
      // The schema asks for the margin that is certain.
      Sicherheitsabstand_Primaertumor: values.safetyMargin === undefined ? undefined : Math.floor(values.safetyMargin),
      Tumordicke: toDecimal(values.thickness, 2),
      LDH: whole(values.ldh),
      Ulzeration: values.ulceration,
    }),
  };
}

/** Undefined for what is no score, or does not add up. */
export function toGleasonScore(gleason: string | null | undefined): object | undefined {
  const [, first, second, sum] =
    /^(?:([1-5])\+([1-5])(?:=|$))?(7[ab]|[2-9]|10)?$/.exec(gleason?.replaceAll(" ", "") ?? "") ?? [];
  const addsUp = !first || !sum || Number(first) + Number(second) === Number.parseInt(sum, 10);
  return (first || sum) && addsUp ? { GradPrimaer: first, GradSekundaer: second, ScoreErgebnis: sum } : undefined;
}
