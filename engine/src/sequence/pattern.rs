//! File names with a place for a number, as in `printf`.

use std::path::Path;

pub(super) struct Pattern {
    before: String,
    digits: usize,
    after: String,
}

impl Pattern {
    /// The first `%d` or `%04d` in the file's own name.
    pub fn find(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_str()?;
        name.match_indices('%').find_map(|(at, _)| {
            let (width, after) = name[at + 1..].split_once('d')?;
            let digits = if width.is_empty() { 0 } else { width.strip_prefix('0')?.parse::<u8>().ok()? };
            Some(Self { before: name[..at].into(), digits: digits.into(), after: after.into() })
        })
    }

    pub fn name(&self, number: u32) -> String {
        format!("{}{number:0digits$}{}", self.before, self.after, digits = self.digits)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_printf_field_is_a_pattern() {
        let seventh = |name: &str| Pattern::find(Path::new(name)).map(|pattern| pattern.name(7));
        assert_eq!(seventh("out/f%04d.png").as_deref(), Some("f0007.png"));
        assert_eq!(seventh("50% red %d.png").as_deref(), Some("50% red 7.png"));
        assert_eq!(seventh("my%20demo.png"), None);
        assert_eq!(seventh("%04d/still.png"), None);
    }
}
