//! What was guessed or left out, kept short however broken the file is.

use std::fmt::Display;

const MOST: usize = 20;

#[derive(Default)]
pub(super) struct Warnings {
    /// Each with its kind, and how many more of that kind there were.
    list: Vec<(String, Option<&'static str>, usize)>,
    untold: usize,
}

impl Warnings {
    pub fn add(&mut self, warning: impl Display) {
        self.push(warning, None);
    }

    /// For a fault that may be in each of a million places: the first is named, and the others are counted.
    pub fn count(&mut self, place: impl Display, fault: &'static str) {
        match self.list.iter_mut().find(|(_, kind, _)| *kind == Some(fault)) {
            Some((.., more)) => *more += 1,
            None => self.push(format_args!("{place} {fault}"), Some(fault)),
        }
    }

    fn push(&mut self, warning: impl Display, kind: Option<&'static str>) {
        if self.list.len() == MOST {
            self.untold += 1;
        } else {
            self.list.push((warning.to_string(), kind, 0));
        }
    }

    pub fn into_list(self) -> Vec<String> {
        let told = self.list.into_iter().map(|(warning, _, more)| match more {
            0 => warning,
            _ => format!("{warning} (and {more} more like it)"),
        });
        told.chain((self.untold > 0).then(|| format!("and {} more faults", self.untold))).collect()
    }
}

/// A file's own words, fit to be quoted.
pub(super) fn short(text: &str) -> String {
    text.chars().take(200).map(|letter| if letter.is_control() { '?' } else { letter }).collect()
}
