//! The range that a comment gives a slider.

/// The first of `0..10`, `0 to 10` or `[0, 10]` anywhere in the comment.
pub(super) fn in_comment(comment: &str) -> Option<(f64, f64)> {
    let starts_number = |&(at, _): &(usize, char)| !comment[..at].ends_with(|c: char| c.is_alphanumeric() || c == '.');
    comment.char_indices().filter(starts_number).find_map(|(at, _)| {
        let (low, rest) = number(&comment[at..])?;
        let bracketed = comment[..at].trim_end().ends_with(['[', '(']);
        let joints = ["...", "..=", "..", "to"].into_iter().chain(bracketed.then_some(","));
        let (high, _) = joints
            .filter_map(|joint| rest.trim_start().strip_prefix(joint))
            .find_map(|rest| number(rest.trim_start()))?;
        (low < high).then_some((low, high))
    })
}

/// The longest number at the start of `text`, and what follows it.
fn number(text: &str) -> Option<(f64, &str)> {
    let end = text.find(|c: char| !(c.is_ascii_digit() || "+-.e".contains(c))).unwrap_or(text.len()).min(32);
    let end = text[..end].find("..").unwrap_or(end);
    (1..=end).rev().find_map(|end| Some((text[..end].parse().ok().filter(|n: &f64| n.is_finite())?, &text[end..])))
}

#[cfg(test)]
mod tests {
    use super::in_comment;

    #[test]
    fn a_range_is_found_however_it_is_written() {
        for comment in ["-1.5..20", "-1.5 .. 20.0", "range: [-1.5, 2e1]", "Höhe in m, from -1.5 to 20.", "(-1.5,20)"] {
            assert_eq!(in_comment(comment), Some((-1.5, 20.0)), "{comment}");
        }
        for comment in ["", "the 2, 3 and 4 beats", "10..0", "vec2 to 3"] {
            assert_eq!(in_comment(comment), None, "{comment}");
        }
    }
}
