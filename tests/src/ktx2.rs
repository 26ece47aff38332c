//! KTX2 files made of plain blocks of ASTC, which need no encoder.

/// `color` gives each block of 4 by 4 from its level and its place, counted from the top left.
pub fn file(side: u32, levels: u32, srgb: bool, color: impl Fn(u32, u32, u32) -> [u8; 4]) -> Vec<u8> {
    let level = |level: u32| {
        let across = (side >> level).max(1).div_ceil(4);
        let colors = (0..across * across).map(|block| color(level, block % across, block / across));
        let blocks =
            colors.map(|[r, g, b, a]| [0xfc, 0xfd, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, r, r, g, g, b, b, a, a]);
        blocks.flatten().collect::<Vec<u8>>()
    };
    let data: Vec<_> = (0..levels).map(level).collect();
    let (descriptor_at, has_alpha) = (80 + 24 * levels, color(0, 0, 0)[3] < u8::MAX);
    let mut words = vec![157 + u32::from(srgb), 1, side, side, 0, 0, 1, levels, 0, descriptor_at, 44, 0, 0, 0, 0, 0, 0];
    let mut at = descriptor_at + 44;
    for length in data.iter().map(|bytes| bytes.len() as u32) {
        words.extend([at, 0, length, 0, length, 0]);
        at += length;
    }
    let model = u32::from_le_bytes([162, 1, 1 + u8::from(srgb), 0]);
    let sample = u32::from_le_bytes([0, 0, 127, if has_alpha { 3 } else { 0 }]);
    words.extend([44, 0, 2 | 40 << 16, model, 0x0303, 16, 0, sample, 0, 0, u32::MAX]);
    [b"\xabKTX 20\xbb\r\n\x1a\n".to_vec(), words.into_iter().flat_map(u32::to_le_bytes).collect(), data.concat()]
        .concat()
}
