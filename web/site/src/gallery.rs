//! The list of demos, in the order and under the headings of the manual's page, and a page for each.

use anyhow::Result;
use trefoil_web::{escape, fill, write};

use crate::demo::Demo;
use crate::site::{Site, listing, read};

/// The pictures that the demos are tested against, which serve as their cards too.
const PICTURES: &str = "tests/demos";

pub fn write_pages(site: &Site) -> Result<()> {
    let (mut main, mut demos) = (String::from("<main class=\"gallery\"><h1>Gallery</h1>\n"), Vec::new());
    for section in read(&site.root.join("docs/demos.md"))?.split("\n## ").skip(1) {
        let named = section.lines().filter_map(|line| site.demo(line.strip_prefix("| `")?.split('`').next()?));
        let first = demos.len();
        demos.extend(named);
        let (heading, cards) =
            (section.lines().next().unwrap_or_default(), demos[first..].iter().map(|demo| card(demo)));
        main += &format!("<h2>{}</h2><div class=\"cards\">\n{}</div>\n", escape(heading), String::from_iter(cards));
    }
    site.write_page("gallery.html", "Gallery", &(main + "</main>"), "site")?;
    for (index, demo) in demos.iter().enumerate() {
        site.copy(&format!("{PICTURES}/{}.png", demo.name), &format!("pictures/{}.png", demo.name))?;
        let neighbours = [demos.len() - 1, 1].map(|step| demos[(index + step) % demos.len()]);
        write_demo(site, demo, neighbours)?;
    }
    Ok(())
}

fn card(demo: &Demo) -> String {
    let (name, summary) = (escape(&demo.name), escape(&demo.summary()));
    let image = format!(r#"<img src="pictures/{name}.png" alt="" loading="lazy">"#);
    format!("<a class=\"card\" href=\"{name}.html\">{image}<strong>{name}</strong><span>{summary}</span></a>\n")
}

fn write_demo(site: &Site, demo: &Demo, [previous, next]: [&Demo; 2]) -> Result<()> {
    let (name, summary) = (escape(&demo.name), escape(&demo.summary()));
    let mut sources = format!("<h2>main.rs</h2>{}", listing("rust", &demo.rust));
    for (file, text) in &demo.shaders {
        sources += &format!("<h2>{}</h2>{}", escape(file), demo.editable(file, text)?);
    }
    let picture = match &demo.script {
        Some(script) => {
            let values = [("name", &*name), ("summary", &summary), ("script", script)];
            write(&site.out.join(format!("{name}.live.html")), fill(include_str!("../pages/live.html"), &values))?;
            format!(r#"<canvas id="trefoil" aria-label="{summary}"></canvas>{script}"#)
        }
        None => format!(r#"<img src="pictures/{name}.png" alt="{summary}">"#),
    };
    let features = demo.features.iter().map(|feature| format!(" --features {feature}"));
    let values = [
        ("name", name.as_str()),
        ("summary", &summary),
        ("picture", &picture),
        ("features", &escape(&features.collect::<String>())),
        ("playground", &demo.playground_link("").unwrap_or_default()),
        ("sources", &sources),
        ("previous", &escape(&previous.name)),
        ("next", &escape(&next.name)),
    ];
    site.write_page(&format!("{name}.html"), &demo.name, &fill(include_str!("../pages/demo.html"), &values), "site")
}
