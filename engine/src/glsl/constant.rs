//! Whole-number constant expressions, as `#if` and array sizes use them.

use super::token::{Kind, Token, text_at};

/// The value of the tokens, if they are one whole-number expression whose names `lookup` knows.
pub(crate) fn evaluate(tokens: &[Token], lookup: &dyn Fn(&str) -> Option<i64>) -> Option<i64> {
    let mut reader = Reader { tokens, at: 0, depth: 0, lookup };
    reader.expression(0).filter(|_| reader.at == tokens.len())
}

/// The value of a decimal, octal or hexadecimal literal.
pub(crate) fn integer(text: &str) -> Option<i64> {
    let digits = text.strip_suffix(['u', 'U']).unwrap_or(text);
    match digits.as_bytes() {
        [b'0', b'x' | b'X', ..] => i64::from_str_radix(&digits[2..], 16).ok(),
        [b'0', _, ..] => i64::from_str_radix(digits, 8).ok(),
        _ => digits.parse().ok(),
    }
}

/// How tightly a binary operator binds, from 1 up.
pub(crate) fn precedence(operator: &str) -> Option<u8> {
    Some(match operator {
        "||" => 1,
        "^^" => 2,
        "&&" => 3,
        "|" => 4,
        "^" => 5,
        "&" => 6,
        "==" | "!=" => 7,
        "<" | ">" | "<=" | ">=" => 8,
        "<<" | ">>" => 9,
        "+" | "-" => 10,
        "*" | "/" | "%" => 11,
        _ => return None,
    })
}

fn apply(operator: &str, a: i64, b: i64) -> Option<i64> {
    Some(match operator {
        "||" => (a != 0 || b != 0).into(),
        "^^" => ((a != 0) != (b != 0)).into(),
        "&&" => (a != 0 && b != 0).into(),
        "|" => a | b,
        "^" => a ^ b,
        "&" => a & b,
        "==" => (a == b).into(),
        "!=" => (a != b).into(),
        "<" => (a < b).into(),
        ">" => (a > b).into(),
        "<=" => (a <= b).into(),
        ">=" => (a >= b).into(),
        "<<" => a.checked_shl(b.try_into().ok()?)?,
        ">>" => a.checked_shr(b.try_into().ok()?)?,
        "+" => a.checked_add(b)?,
        "-" => a.checked_sub(b)?,
        "*" => a.checked_mul(b)?,
        // Not an error, since `N > 0 && 8 / N > 1` is evaluated whole.
        "/" => a.checked_div(b).unwrap_or(0),
        "%" => a.checked_rem(b).unwrap_or(0),
        "min" => a.min(b),
        "max" => a.max(b),
        _ => return None,
    })
}

struct Reader<'a> {
    tokens: &'a [Token],
    at: usize,
    depth: u32,
    lookup: &'a dyn Fn(&str) -> Option<i64>,
}

impl Reader<'_> {
    const TIGHTEST: u8 = 12;

    fn take(&mut self, text: &str) -> Option<()> {
        (text_at(self.tokens, self.at) == text).then(|| self.at += 1)
    }

    fn expression(&mut self, loosest: u8) -> Option<i64> {
        self.depth = Some(self.depth + 1).filter(|&depth| depth < 100)?;
        let mut value = self.operand()?;
        loop {
            let operator = text_at(self.tokens, self.at);
            let Some(level) = precedence(operator).filter(|&level| level >= loosest) else { break };
            self.at += 1;
            value = apply(operator, value, self.expression(level + 1)?)?;
        }
        if loosest == 0 && self.take("?").is_some() {
            let (yes, no) = (self.until(":")?, self.expression(0)?);
            value = if value != 0 { yes } else { no };
        }
        self.depth -= 1;
        Some(value)
    }

    fn until(&mut self, end: &str) -> Option<i64> {
        let value = self.expression(0)?;
        self.take(end).map(|()| value)
    }

    fn operand(&mut self) -> Option<i64> {
        let token = self.tokens.get(self.at)?;
        self.at += 1;
        let called = token.is_name() && self.take("(").is_some();
        match &*token.text {
            "(" => self.until(")"),
            "+" => self.expression(Self::TIGHTEST),
            "-" => self.expression(Self::TIGHTEST)?.checked_neg(),
            "~" => Some(!self.expression(Self::TIGHTEST)?),
            "!" => Some((self.expression(Self::TIGHTEST)? == 0).into()),
            "int" | "uint" if called => self.until(")"),
            "abs" if called => self.until(")")?.checked_abs(),
            function if called => apply(function, self.until(",")?, self.until(")")?),
            "true" => Some(1),
            "false" => Some(0),
            name if token.is_name() => (self.lookup)(name),
            number if token.kind == Kind::Number => integer(number),
            _ => None,
        }
    }
}
