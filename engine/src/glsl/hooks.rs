//! Joins the user's hooks to a built-in material.
//!
//! One text serves both stages, and stands last in each. A stage keeps only the functions that its own hooks reach,
//! so `surface` may discard and `vertex` may read attributes.

use super::Diagnostic;
use super::diagnostic::nearest;
use super::file::Role;
use super::outline::{self, Item};
use super::stage::{Stage, StageKind};
use super::token::{Token, text_at};

/// Each hook's name, its parameter's type, and its stage.
const HOOKS: [(&str, &str, StageKind); 3] = [
    ("vertex", "Vertex", StageKind::Vertex),
    ("surface", "Surface", StageKind::Fragment),
    ("finish", "vec4", StageKind::Fragment),
];

const ALL: &str = "the hooks are `void vertex(inout Vertex v)`, `void surface(inout Surface s)` and \
    `void finish(inout vec4 color)`";

impl Stage {
    pub(super) fn join_hooks(&mut self) -> Result<(), Diagnostic> {
        let tokens = self.tokens.clone();
        let is_users = |item: &Item| self.files.in_users_text(tokens[item.whole.start].span).is_some();
        let items: Vec<Item> = outline::items(&tokens).into_iter().filter(is_users).collect();
        let name = |item: &Item| item.function.map_or("", |at| text_at(&tokens, at));
        self.check_hooks(&tokens, &items)?;

        let kind = self.kind;
        let own = HOOKS.iter().filter(|(.., stage)| *stage == kind);
        let mut reached: Vec<&str> = own.clone().map(|(hook, ..)| *hook).collect();
        let mut next = 0;
        while let Some(&caller) = reached.get(next) {
            for body in items.iter().filter(|item| name(item) == caller).filter_map(|item| item.body.clone()) {
                for call in tokens[body].windows(2).filter(|pair| pair[0].is_name() && pair[1].is("(")) {
                    if !reached.contains(&&*call[0].text) {
                        reached.push(&call[0].text);
                    }
                }
            }
            next += 1;
        }

        for item in items.iter().rev() {
            let is_attribute = item.has(&tokens, "attribute") && self.kind == StageKind::Fragment;
            if is_attribute || (item.function.is_some() && !reached.contains(&name(item))) {
                self.splice(item.whole.clone(), Vec::new());
            }
        }
        for (hook, parameter, _) in own.filter(|(hook, ..)| items.iter().all(|item| name(item) != *hook)) {
            let empty = self.generate(&format!("void {hook}(inout {parameter} unchanged) {{}}"))?;
            self.tokens_mut().extend(empty);
        }
        Ok(())
    }

    /// Refuses what would otherwise never be called.
    fn check_hooks(&self, tokens: &[Token], items: &[Item]) -> Result<(), Diagnostic> {
        let functions = items.iter().filter_map(|item| Some((item, item.function?)));
        let mut has_any = false;
        for (item, at) in functions.filter(|&(_, at)| self.files.role(tokens[at].span) == Role::User) {
            let name = text_at(tokens, at);
            let error = |message: String| Diagnostic::new(message).at(&self.files, tokens[at].span, "");
            let parameter = [2, 3, 5].map(|offset| text_at(tokens, at + offset));
            if let Some((_, ty, _)) = HOOKS.iter().find(|(hook, ..)| *hook == name) {
                if item.type_name(tokens) != "void" || parameter != ["inout", ty, ")"] || item.body.is_none() {
                    let help = format!("write `void {name}(inout {ty} {}) {{ ... }}`", &name[..1]);
                    return Err(error(format!("the hook `{name}` changes one `inout {ty}`")).with_help(help));
                }
                has_any = true;
            } else if name == "main" {
                return Err(error("hooks have no `main`: the material brings its own".into()).with_help(ALL));
            } else if let Some(meant) = nearest(name, HOOKS.iter().map(|(hook, ..)| *hook))
                && parameter[0] == "inout"
                && self.uses(name).count() == 1
            {
                return Err(error(format!("there is no hook `{name}`")).suggesting(Some(meant)));
            }
        }
        let file = self.files.iter().find(|file| file.role == Role::User);
        match file.filter(|_| !has_any) {
            Some(file) => Err(Diagnostic::new("this text has no hook").in_file(&file.name).with_help(ALL)),
            None => Ok(()),
        }
    }
}
