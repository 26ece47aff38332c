/// Numbers from 0 to 1, the same each time.
fn random(count: usize) -> Vec<f32> {
    (0..count).map(|index| ((index as f64 * 12.9898).sin() * 43758.5453).rem_euclid(1.0) as f32).collect()
}
