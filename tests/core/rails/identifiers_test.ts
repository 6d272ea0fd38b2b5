import { englishIdentifiers } from "../../../core/rails/call/identifiers/rail.ts";
import { testTable, testUnasked } from "./content.ts";

const commit = (message) => `git commit -F - <<'EOF'\n${message}\nEOF`;

testTable(englishIdentifiers, "subjects", {
  catches: [
    ...["修复登录问题", "fix: 修复 login 问题", "ログインを修正", "로그인 수정", "Исправить README", "إصلاح الخطأ"],
    ...["Añadir validación", "feat(api): adiciona tela de login", "Mise à jour du README", "Ajoute les tests"],
    ...["Fehler beim Login behoben", "Giriş hatası düzeltildi", "PROJ-1: aggiungi i test", "fix error de usuario"],
  ].map(commit),
  passes: [
    ...["Add 日本語 translation", "Use λ and µs in labels", "🐛 Fix “größe” — again…", "Thank José de la Cruz"],
    ...["Rename agregar and eliminar to English", "Add de, da, el and et locales", "Update docs/привет.md"],
    ...["Handle `ошибка`", "Don't die on en dash", "Add sum\n\nCorrige el error de sesión", "Bump v1.2.3", "WIP"],
    ...["i18n: de, el, da", "Support the de facto à la carte menu", "Rename usuario to user", "ℹ️ Document flags"],
  ].map(commit),
});

testTable(englishIdentifiers, "branches and titles", {
  catches: [
    ...["git checkout -b feat/agregar-login", "git branch 修复", "git branch -m old correcao-de-erro"],
    ...["git worktree add -b fehler-beheben ../a", "glab mr create -t 'Corrige la connexion'"],
  ],
  passes: [
    ...["git checkout agregar-login", "git branch -d agregar-login", "git branch -m agregar-login add-login"],
    ...["git checkout -b agregar-login origin/agregar-login", "git switch -c josé/add-login", "git branch --list 修复"],
    ...["gh pr create -t 'Add login' -b 'Corrige el error'", "gh issue create -t 'Corrige el error'"],
  ],
});

testUnasked(englishIdentifiers);
