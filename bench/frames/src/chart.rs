//! The README's chart: frames a second in each workload, at the largest count.

use serde_json::Value;

const WORKLOADS: [&str; 4] = ["moving", "materials", "static", "unique"];
/// The start of a contestant's name, and its colour. Of the raw ways, the best is shown.
const BARS: [(&str, &str); 5] = [
    ("raw GL", "#8b949e"),
    ("trefoil, scene", "#e8590c"),
    ("trefoil, immediate", "#e8590c"),
    ("three-d, instanced", "#4c6ef5"),
    ("three-d, as documented", "#4c6ef5"),
];
const LABELS_WIDTH: usize = 160;
const PANEL_WIDTH: usize = 180;
const LONGEST_BAR: f64 = 115.0;

/// An SVG picture of `rows`, which are the results of a whole run.
pub fn svg(rows: &[Value]) -> String {
    let count = rows.iter().filter_map(|row| row["count"].as_u64()).max().unwrap_or(0);
    let best_time = |workload: &str, name: &str| {
        let is_named = |row: &&Value| row["contestant"].as_str().is_some_and(|whole| whole.starts_with(name));
        let runs = rows.iter().filter(|row| row["workload"] == workload && row["count"] == count).filter(is_named);
        runs.filter_map(|row| row["median_ms"].as_f64()).reduce(f64::min)
    };
    let text = |x: f64, y: usize, words: &str| format!(r#"<text x="{x:.0}" y="{y}">{words}</text>"#);
    let baseline = |bar: usize| 72 + 22 * bar;

    let title = format!("{count} objects. A bar is frames a second, beside raw GL: longer is faster.");
    let mut parts = vec![text(10.0, 22, &title)];
    parts.extend(BARS.iter().enumerate().map(|(bar, (name, _))| text(10.0, baseline(bar), name)));
    for (panel, workload) in WORKLOADS.into_iter().enumerate() {
        let left = (LABELS_WIDTH + panel * PANEL_WIDTH) as f64;
        let times = BARS.map(|(name, _)| best_time(workload, name));
        let fastest = times.into_iter().flatten().fold(f64::MAX, f64::min);
        parts.push(text(left, 50, &format!(r#"<tspan font-weight="bold">{workload}</tspan>"#)));
        for (bar, time) in times.into_iter().enumerate() {
            let Some(time) = time else { continue };
            let (width, top, colour) = (LONGEST_BAR * fastest / time, baseline(bar) - 12, BARS[bar].1);
            parts.push(format!(r#"<rect x="{left}" y="{top}" width="{width:.1}" height="15" fill="{colour}"/>"#));
            parts.push(text(left + width + 5.0, baseline(bar), &format!("{time:.1} ms")));
        }
    }
    let (width, height) = (LABELS_WIDTH + WORKLOADS.len() * PANEL_WIDTH, baseline(BARS.len()) - 8);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="sans-serif" font-size="12">
<rect width="100%" height="100%" fill="white"/>
{}
</svg>
"#,
        parts.join("\n")
    )
}
