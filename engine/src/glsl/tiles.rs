//! Has a program draw one tile of a picture, while all that it can ask about is as in the whole.

use super::emit::modern_name;
use super::outline::{self, Item};
use super::token::{closing, lex, text_at};
use super::{Program, Stage, source_name};

impl Program {
    /// With `reads_tiles`, it may also look into textures that hold the same tile. A pixel that looks outside the tile
    /// gets the value of `trefoil_unknown`.
    pub fn draw_in_tile(&mut self, reads_tiles: bool) -> Result<(), String> {
        // The driver words that fault.
        if !(self.vertex.defines("main") && self.fragment.defines("main")) {
            return Ok(());
        }
        let mut declarations = String::from("uniform highp vec4 trefoil_shift;\n");
        if reads_tiles {
            self.to_modern()?;
            declarations += include_str!("tiles.glsl");
            self.fragment.look_into_tiles();
            if let Some(color) = self.fragment.color_output() {
                self.fragment.wrap_main(
                    None,
                    "",
                    "",
                    &format!("if (trefoil_missed) {color} = vec4(trefoil_unknown);"),
                )?;
            }
        }
        self.fragment.rename("gl_FragCoord", "(gl_FragCoord + trefoil_shift)");
        let declarations = self.fragment.generate(&declarations).map_err(|error| error.message().to_owned())?;
        self.fragment.splice(0..0, declarations);
        let crop = "gl_Position.xy = gl_Position.xy * trefoil_crop.xy + gl_Position.w * trefoil_crop.zw;";
        self.vertex.wrap_main(None, "uniform vec4 trefoil_crop;", "", crop)
    }
}

impl Stage {
    /// Passes the coordinates and the sizes of all flat textures through the functions of `tiles.glsl`.
    fn look_into_tiles(&mut self) {
        let mut additions = Vec::new();
        for item in outline::items(&self.tokens) {
            additions.extend(
                item.body.clone().into_iter().flatten().filter_map(|at| self.around_lookup(&item, at)).flatten(),
            );
        }
        additions.sort_by_key(|(at, _)| std::cmp::Reverse(*at));
        for (at, text) in additions {
            let added = lex(&text.into(), 0).iter().map(|new| self.tokens[at].replaced(new.kind, &new.text)).collect();
            self.splice(at..at, added);
        }
    }

    /// If such a lookup starts at this token of `function`: two texts, each with the token that it goes before.
    fn around_lookup(&self, function: &Item, at: usize) -> Option<[(usize, String); 2]> {
        let tokens = &self.tokens[..];
        let (name, sampler) = (modern_name(text_at(tokens, at), self.kind), text_at(tokens, at + 2));
        let kind = name.strip_prefix("texture").or(name.strip_prefix("texel"))?;
        let is_built_in = matches!(
            kind.trim_end_matches("Offset"),
            "" | "Lod" | "Grad" | "Proj" | "ProjLod" | "ProjGrad" | "Fetch" | "Size"
        );
        if !is_built_in || name == "texel" || (text_at(tokens, at + 1), text_at(tokens, at + 3)) != ("(", ",") {
            return None;
        }
        let mut pairs = tokens[function.whole.start..at].windows(2);
        let parameter = pairs.find(|pair| pair[1].is(sampler) && pair[0].text.contains("sampler"));
        let ty =
            parameter.map(|pair| pair[0].text.to_string()).or_else(|| self.declared_type(&source_name(sampler)))?;
        let end = closing(tokens, at + 1).filter(|_| ty.ends_with("sampler2D"))?;
        if kind == "Size" {
            return Some([(at, "trefoil_size(".into()), (end + 1, ")".into())]);
        }
        let mut after = at + 4;
        while after < end && !tokens[after].is(",") {
            let is_open = tokens[after].is("(") || tokens[after].is("[");
            after = if is_open { closing(tokens, after)? } else { after } + 1;
        }
        Some([(at + 4, format!("trefoil_in_tile(textureSize({sampler}, 0),")), (after, ")".into())])
    }
}
