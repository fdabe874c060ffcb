import { words } from "../../text/heading-words.js";

/** Words of letterheads, sidebars and footers, in lower case; `*` stands for any letters. */
export const LETTERHEAD = words(`
  tel telefon* fax telefax mail www http https iban bic bankverbindung ust steuernummer amtsgericht geschäftsführ*
  aufsichtsrat* vorstand* *direktor* direktion chefarzt chefärztin oberarzt oberärzt* leitung leiter* sekretariat*
  *sprechstunde* *ambulanz anmeldung terminvergabe prof dr *klinik *klinikum *krankenhaus *zentrum *praxis gmbh ggmbh
  postfach *straße *strasse`);

/** After "Nieren-" at a line's end, these show that the hyphen stands for a word left out. */
export const CONJUNCTIONS = words("und u oder bzw sowie bis als noch wie");

/** Adjectives that follow a real hyphen: "Hormonrezeptor-positiv". */
export const HYPHENATED = words(`
  positiv* negativ* assoziiert* induziert* bedingt* basiert* gesteuert* gestützt* assistiert* mutiert* haltig*
  refraktär* naiv* grade risk transit situ`);
