//! Choosing one of a model's clips, scenes, cameras, variants or morph targets.

use crate::{Error, Result};

/// One of a list, by name (`"Run"`) or by its place (`0`). Both turn into this by themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NameOrIndex<'a> {
    /// The first that has this name.
    Name(&'a str),
    /// The one at this place, counted from 0.
    Index(usize),
}

impl NameOrIndex<'_> {
    pub(crate) fn position<'a>(self, mut names: impl Iterator<Item = &'a str>) -> Option<usize> {
        match self {
            Self::Name(wanted) => names.position(|name| name == wanted),
            Self::Index(index) => names.nth(index).map(|_| index),
        }
    }

    /// Its place among `names`, or an error that lists them.
    pub(crate) fn find<'a>(self, kind: &str, names: impl Iterator<Item = &'a str> + Clone) -> Result<usize> {
        self.position(names.clone()).ok_or_else(|| self.missing(kind, names))
    }

    pub(crate) fn missing<'a>(self, kind: &str, names: impl Iterator<Item = &'a str> + Clone) -> Error {
        const SHOWN: usize = 20;
        let (wanted, hint) = match self {
            Self::Name(name) => (format!("named `{name}`"), crate::error::did_you_mean(name, names.clone())),
            Self::Index(index) => (index.to_string(), String::new()),
        };
        let entry = |(index, name): (usize, &str)| {
            if name.is_empty() { index.to_string() } else { format!("{index} `{name}`") }
        };
        let mut known: Vec<_> = names.enumerate().take(SHOWN + 1).map(entry).collect();
        known.iter_mut().skip(SHOWN).for_each(|last| *last = "and more".into());
        let known = if known.is_empty() { "none".into() } else { known.join(", ") };
        Error::NotFound(format!("there is no {kind} {wanted} (it has {known}){hint}"))
    }
}

impl<'a> From<&'a str> for NameOrIndex<'a> {
    fn from(name: &'a str) -> Self {
        Self::Name(name)
    }
}

impl<'a> From<&'a String> for NameOrIndex<'a> {
    fn from(name: &'a String) -> Self {
        Self::Name(name)
    }
}

impl From<usize> for NameOrIndex<'_> {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}
