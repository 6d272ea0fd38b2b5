// Whether one line is in another language than English. In doubt, it is English.
// Its patterns stand inside the functions: a Unicode class is slow to build, and every edit loads this file.
import { words } from "../../../shell/options.ts";

/** Words of commit subjects that English does not have, without their accents. */
const COMMIT_WORDS = `
  agregar agrega agregado anadir anade anadido arreglar arregla arreglo corregir corrige corregido correccion actualizar
  actualiza actualizado actualizacion eliminar elimina mejorar mejora mejoras cambiar cambia cambios crear implementar
  implementa nuevo nueva archivo archivos usuario usuarios pruebas errores sesion pagina funcion validacion
  adicionar adiciona adicionado adicionando corrigir corrigido corrigindo correcao atualizar atualiza atualizacao ajustar
  ajusta ajuste ajustes criar cria criacao melhorar melhoria melhorias alteracoes arquivo arquivos erro validacao tela
  ajouter ajoute ajout corriger supprimer supprime suppression ameliorer ameliore mettre creer fichier fichiers erreur
  utilisateur utilisateurs connexion nouvelle jour
  hinzufugen hinzufuegen hinzugefugt hinzugefuegt fuge beheben behebe behebt behoben aktualisieren aktualisiere
  aktualisiert entfernen entferne entfernt korrigiere korrigiert geandert anderungen fehler datei benutzer anmeldung neue
  ekle eklendi ekleme duzelt duzeltildi duzeltme guncelle guncellendi guncelleme kaldir kaldirildi silindi hata hatasi
  kullanici giris yeni dosya sayfasi
  aggiungi aggiunto aggiunta aggiungere correggi corretto correzione aggiorna aggiornato aggiornamento rimuovi rimosso errore
  toevoegen toegevoegd verwijderd bijgewerkt opgelost dodaj dodano poprawka popraw naprawiono tambah tambahkan perbaiki`;
/** Each is also an English word, a locale or part of a name now and then, so these only add weight. */
const FUNCTION_WORDS = `de del el la los las una para por con que en al da dos das na nao uma ao le les des du une pour
  dans avec sur et der die und fur mit von nicht bei beim ein eine im zu ve icin bir ile il di della nel het een voor`;
const ENGLISH_WORDS = `the to and of for with from in on is when add fix rename remove update use translate replace`;

const FILE_NAME = /\.[a-z]\w{0,9}[,:;)]?$|[/_]/i;
const MAX_CHARS = 300;

function folded(word: string): string {
  return word.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("ı", "i");
}

/** A name in its own script may stand in an English line, so the script must lead or prevail. */
function isOtherScript(all: readonly string[]): boolean {
  const otherScript = /[^\p{Script=Latin}\p{Script=Common}\p{Script=Inherited}]{2}/u;
  const unspaced = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}]/gu;
  const foreign = all.filter((word) => otherScript.test(word));
  const weight = foreign.reduce((sum, word) => sum + Math.max(1, (word.match(unspaced)?.length ?? 0) / 2), 0);
  return foreign.length > 0 && (foreign[0] === all[0] || weight > all.length - foreign.length);
}

function isOtherLanguage(all: readonly string[]): boolean {
  // A capital after the first word marks a name: "La Paz", "Von Neumann".
  const lowerCase = all.filter((word, index) => index === 0 || word === word.toLowerCase());
  const count = (list: string, among: readonly string[]): number =>
    new Set(among.map(folded)).intersection(new Set(words(list))).size;
  const [sure, likely] = [count(COMMIT_WORDS, all), count(FUNCTION_WORDS, lowerCase)];
  const english = count(ENGLISH_WORDS, all);
  if (english === 0 && count(COMMIT_WORDS, all.slice(0, 1)) > 0) return true;
  return sure > 0 && sure + likely >= Math.max(2, english + 1);
}

function isForeign(text: string): boolean {
  const all = text.match(/\p{L}[\p{L}\p{M}]*/gu) ?? [];
  return isOtherScript(all) || isOtherLanguage(all);
}

export function isForeignSubject(subject: string): boolean {
  const quoted = /`[^`]*`|"[^"]*"|“[^“”]*”|«[^«»]*»|「[^「」]*」|(?<![\p{L}\d])['‘][^'‘’]*['’]/gu;
  const typePrefix = /^[^\p{L}]*(?:[a-z]{2,10}(?:\([^()]*\))?!?:|[A-Z]{2,10}-\d+\]?:?)/u;
  const prose = subject.slice(0, MAX_CHARS).replace(typePrefix, "").replace(quoted, " ");
  return isForeign(prose.split(/\s/).filter((word) => !FILE_NAME.test(word)).join(" "));
}

/** What comes before the last slash is a type or a person. */
export function isForeignBranch(name: string): boolean {
  return isForeign(name.slice(0, MAX_CHARS).split("/").at(-1)!.replace(/^[A-Za-z]{2,10}-\d+/, ""));
}
