//! JavaScript's typed arrays, as the file spells them.

use super::part::{Part, Read};
use crate::assets::Component;

/// How the array that `part` describes stores a number.
pub(super) fn component(part: &Part) -> Read<Component> {
    Ok(match &*part.kind()? {
        "Int8Array" => Component::I8,
        "Uint8Array" | "Uint8ClampedArray" => Component::U8,
        "Int16Array" => Component::I16,
        "Uint16Array" => Component::U16,
        "Int32Array" => Component::I32,
        "Uint32Array" => Component::U32,
        "Float32Array" | "Float64Array" => Component::F32,
        other => return Err(part.invalid(format_args!("has the type {other:.60}, which is not a typed array"))),
    })
}

/// Whole numbers wrap round, as they do in a typed array; a half is given by its bits.
pub(super) fn pack(numbers: impl IntoIterator<Item = f64>, component: Component) -> Vec<u8> {
    let mut bytes = Vec::new();
    for number in numbers {
        match (component, component.size()) {
            (Component::F32, _) => bytes.extend((number as f32).to_ne_bytes()),
            (_, 1) => bytes.push(number as i64 as u8),
            (_, 2) => bytes.extend((number as i64 as u16).to_ne_bytes()),
            _ => bytes.extend((number as i64 as u32).to_ne_bytes()),
        }
    }
    bytes
}
