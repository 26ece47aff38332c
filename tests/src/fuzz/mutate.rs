//! Ways to damage bytes, source text and JSON.

use serde_json::{Value, json};

/// Numbers that sit on the edges of types, counts and enumerations.
const EDGES: [f64; 24] = [
    0.0,
    1.0,
    2.0,
    3.0,
    4.0,
    5.0,
    6.0,
    7.0,
    16.0,
    99.0,
    255.0,
    5121.0,
    5126.0,
    65536.0,
    1e6,
    2147483648.0,
    4294967295.0,
    1.8e19,
    -1.0,
    0.5,
    1e-40,
    3e38,
    1e39,
    -1e300,
];

/// SplitMix64.
pub struct Random(u64);

impl Random {
    /// The same seed gives the same numbers.
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// A number below `end`, or 0 if there is none.
    pub fn below(&mut self, end: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % end.max(1) as u64) as usize
    }

    /// One of `items`.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    fn span(&mut self, length: usize, longest: usize) -> std::ops::Range<usize> {
        let start = self.below(length);
        start..length.min(start + self.below(longest + 1))
    }
}

/// Overwrites a few bytes in place, or cuts the end off.
pub fn bytes(random: &mut Random, input: &[u8], _donor: &[u8]) -> Vec<u8> {
    let mut output = input.to_vec();
    for _ in 0..=random.below(3) {
        let (at, edge) = (random.below(output.len()), *random.pick(&EDGES));
        let (at, new) = match random.below(24) {
            0 => return output[..at].to_vec(),
            1..6 => (at & !3, (edge as f32).to_le_bytes().to_vec()),
            6..11 => (at & !3, (edge as i64 as u32).to_le_bytes().to_vec()),
            _ => (at, vec![random.below(256) as u8]),
        };
        output[at..].iter_mut().zip(new).for_each(|(old, new)| *old = new);
    }
    output
}

/// Deletes, repeats and swaps in runs of words and punctuation.
pub fn text(random: &mut Random, input: &[u8], donor: &[u8]) -> Vec<u8> {
    fn words(text: &[u8]) -> Vec<&[u8]> {
        let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii();
        text.chunk_by(|a, b| is_word(a) && is_word(b)).collect()
    }
    let (mut output, donor) = (words(input), words(donor));
    let (number, stray) = (random.pick(&EDGES).to_string(), [random.below(256) as u8]);
    for _ in 0..=random.below(3) {
        let span = random.span(output.len(), 4);
        let new = match random.below(12) {
            0 => output[span.clone()].repeat(1 + random.below(300)),
            1 => vec![number.as_bytes()],
            2 => vec![&stray[..]],
            3..6 => Vec::new(),
            6..9 => output[random.span(output.len(), 12)].to_vec(),
            _ => donor[random.span(donor.len(), 30)].to_vec(),
        };
        output.splice(span, new);
    }
    output.concat()
}

/// Changes values and keeps the syntax, mostly. A data URI has its content changed.
pub fn json(random: &mut Random, input: &[u8], donor: &[u8]) -> Vec<u8> {
    let parse = |text| serde_json::from_slice::<Value>(text).ok();
    let Some((mut tree, mut donor)) = parse(input).zip(parse(donor)).filter(|_| random.below(30) > 0) else {
        return text(random, input, donor);
    };
    for _ in 0..=random.below(2) {
        let borrowed = descend(random, &mut donor).clone();
        let value = descend(random, &mut tree);
        match (random.below(10), &mut *value) {
            (0, _) => *value = borrowed,
            (1..8, Value::String(uri)) if uri.starts_with("data:") && uri.is_ascii() => {
                const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/AAAA////";
                for _ in 0..=random.below(4) {
                    let at = random.below(uri.len());
                    uri.replace_range(at..=at, &char::from(*random.pick(DIGITS)).to_string());
                }
            }
            (1..4, Value::Number(old)) => *value = number(old.as_f64().unwrap_or(0.0) + random.below(7) as f64 - 3.0),
            (_, Value::Number(_)) => *value = number(*random.pick(&EDGES)),
            (_, Value::Bool(flag)) => *flag = !*flag,
            (_, Value::String(old)) => *value = json!(String::from_utf8_lossy(&text(random, old.as_bytes(), input))),
            (1..5, Value::Array(items)) if !items.is_empty() => items.push(random.pick(items).clone()),
            (_, Value::Array(items)) => _ = items.drain(random.span(items.len(), 3)),
            (1..5, Value::Object(members)) => members.extend(borrowed.as_object().cloned().unwrap_or_default()),
            (_, Value::Object(members)) => {
                let key = members.keys().nth(random.below(members.len())).cloned();
                members.remove(&key.unwrap_or_default());
            }
            (_, Value::Null) => *value = borrowed,
        }
    }
    tree.to_string().into_bytes()
}

fn number(value: f64) -> Value {
    if value.fract() == 0.0 && (0.0..1.85e19).contains(&value) { json!(value as u64) } else { json!(value) }
}

/// Some value in the tree, most often a leaf.
fn descend<'a>(random: &mut Random, value: &'a mut Value) -> &'a mut Value {
    let children = value.as_array().map(Vec::len).or(value.as_object().map(|members| members.len())).unwrap_or(0);
    if children == 0 || random.below(10) == 0 {
        return value;
    }
    let index = random.below(children);
    let child = match value {
        Value::Array(items) => items.get_mut(index),
        other => other.as_object_mut().and_then(|members| members.values_mut().nth(index)),
    };
    descend(random, child.expect("the index is below the number of children"))
}
