//! How the values of flags are spelled.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use trefoil::glam::{DVec3, UVec2};
use trefoil::{Background, Color, ToneMapping};

type Parsed<T> = Result<T, String>;

fn numbers(text: &str) -> Parsed<Vec<f64>> {
    let number = |part: &str| part.trim().parse().ok().filter(|number: &f64| (*number as f32).is_finite());
    text.split(',').map(|part| number(part).ok_or_else(|| format!("`{part}` is not a number"))).collect()
}

pub fn number(text: &str) -> Parsed<f32> {
    match numbers(text)?[..] {
        [number] => Ok(number as f32),
        _ => Err("expected one number, with a point before its fraction".into()),
    }
}

pub fn positive(text: &str) -> Parsed<f32> {
    Some(number(text)?).filter(|&number| number > 0.0).ok_or_else(|| "expected a number above 0".into())
}

pub fn field_of_view(text: &str) -> Parsed<f32> {
    Some(positive(text)?).filter(|&degrees| degrees < 180.0).ok_or_else(|| "expected less than 180 degrees".into())
}

pub fn point(text: &str) -> Parsed<DVec3> {
    numbers(text)?.try_into().map(DVec3::from_array).map_err(|_| "expected three numbers, such as 1,2.5,-3".into())
}

pub fn size(text: &str) -> Parsed<UVec2> {
    let side = |side: &str| side.trim().parse().ok().filter(|&side| side > 0);
    let sides =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    sides.ok_or_else(|| "expected WIDTHxHEIGHT, such as 640x480, each from 1 to 65535".into())
}

pub fn background(text: &str) -> Parsed<Background> {
    if text.eq_ignore_ascii_case("transparent") {
        return Ok(Background::Transparent);
    }
    let digits = text.strip_prefix('#').unwrap_or(text);
    let hex = u32::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 6 && !digits.starts_with('+'));
    let color = hex.ok_or("expected `transparent`, or a colour such as '#336699', in quotes for the shell")?;
    Ok(Color::hex(color).into())
}

pub fn tone_mapping() -> impl TypedValueParser<Value = ToneMapping> {
    use ToneMapping::*;
    const CURVES: [ToneMapping; 7] = [None, Linear, Reinhard, Cineon, Aces, Agx, Neutral];
    const NAMES: [&str; 7] = ["none", "linear", "reinhard", "cineon", "aces", "agx", "neutral"];
    let curve = |name: String| NAMES.iter().position(|known| *known == name).map_or(None, |found| CURVES[found]);
    PossibleValuesParser::new(NAMES).map(curve)
}

fn named<'a>(text: &'a str, example: &str) -> Parsed<(String, &'a str)> {
    let pair = text.split_once('=').filter(|(name, value)| !name.trim().is_empty() && !value.is_empty());
    pair.map(|(name, value)| (name.trim().into(), value)).ok_or_else(|| format!("expected a pair such as {example}"))
}

pub fn uniform(text: &str) -> Parsed<(String, Vec<f64>)> {
    let (name, value) = named(text, "uTint=1,0.5,0")?;
    Ok((name, numbers(&value.replace("true", "1").replace("false", "0"))?))
}

pub fn texture(text: &str) -> Parsed<(String, PathBuf)> {
    named(text, "uImage=photo.png").map(|(name, path)| (name, path.into()))
}

pub fn folder(text: &str) -> Parsed<PathBuf> {
    Some(PathBuf::from(text)).filter(|path| path.is_dir()).ok_or_else(|| "there is no such folder".into())
}

pub fn picture_name(text: &str) -> Parsed<PathBuf> {
    let known = [".png", ".apng", ".gif", ".mp4", ".webm"].iter().any(|ending| text.to_lowercase().ends_with(ending));
    known.then(|| text.into()).ok_or_else(|| "expected a name that ends in .png, .apng, .gif, .mp4 or .webm".into())
}

pub fn pixel(text: &str) -> Result<UVec2, &'static str> {
    let pixel =
        text.split_once(',').and_then(|(x, y)| Some(UVec2::new(x.trim().parse().ok()?, y.trim().parse().ok()?)));
    pixel.ok_or("expected two whole numbers, as in 120,80")
}
