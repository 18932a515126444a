//! Writes a drawing as SVG. Text is drawn as outlines, and repeated in an `aria-label`.

use std::sync::Arc;

use egui::{Color32, Rect, Stroke};
use itertools::Itertools;
use quick_xml::escape::{escape, partial_escape};
use tiny_skia::{Path, PathSegment, Point, Transform};

use super::SCENE_KEY;
use super::drawing::{DrawOp, Drawing, Edges, Glyph};

const NAMESPACES: &str =
    r#"xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink""#;

pub(crate) fn document(drawing: &Drawing, title: &str, embedded_scene: Option<&str>) -> String {
    // The definitions come first in the file, but are known only once the body is written.
    let mut definitions = Definitions::default();
    let body = body(drawing, &mut definitions);

    let is_forbidden = |it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}');
    let title = escape(title.replace(is_forbidden, " "));
    let mut lines = vec![opening_tag(drawing), format!("<title>{title}</title>")];
    lines.extend(embedded_scene.map(metadata));
    lines.extend(definitions.lines());
    lines.extend(body);
    lines.push("</svg>\n".to_owned());
    lines.join("\n")
}

fn opening_tag(drawing: &Drawing) -> String {
    let [width, height] = drawing.pixels();
    let view_box = format!("0 0 {} {}", drawing.size.x, drawing.size.y);
    format!(r#"<svg {NAMESPACES} width="{width}" height="{height}" viewBox="{view_box}">"#)
}

fn metadata(embedded_scene: &str) -> String {
    // XML forbids these two characters, so write them as JSON escapes.
    let scene = embedded_scene
        .replace('\u{fffe}', "\\ufffe")
        .replace('\u{ffff}', "\\uffff");
    let scene = partial_escape(scene);
    format!(r#"<metadata id="{SCENE_KEY}">{scene}</metadata>"#)
}

/// Writes one line per item. Consecutive items with the same clip share a group.
fn body(drawing: &Drawing, definitions: &mut Definitions) -> Vec<String> {
    let mut lines = Vec::new();
    for run in drawing.items.chunk_by(|a, b| a.clip == b.clip) {
        let clip = run[0].clip;
        if let Some(clip) = clip {
            let id = definitions.id_of_clip(clip);
            lines.push(format!(r#"<g clip-path="url(#c{id})">"#));
        }
        for item in run {
            lines.push(element(&item.op, definitions));
        }
        if clip.is_some() {
            lines.push("</g>".to_owned());
        }
    }
    lines
}

/// The contents of `<defs>`. An id is an index into one of these lists.
#[derive(Default)]
struct Definitions {
    outlines: Vec<Arc<Path>>,
    clips: Vec<Rect>,
}

impl Definitions {
    fn id_of_outline(&mut self, outline: &Arc<Path>) -> usize {
        let is_same = |known| Arc::ptr_eq(known, outline);
        if let Some(id) = self.outlines.iter().position(is_same) {
            return id;
        }
        self.outlines.push(Arc::clone(outline));
        self.outlines.len() - 1
    }

    fn id_of_clip(&mut self, clip: Rect) -> usize {
        if let Some(id) = self.clips.iter().position(|&known| known == clip) {
            return id;
        }
        self.clips.push(clip);
        self.clips.len() - 1
    }

    fn lines(&self) -> Vec<String> {
        let mut lines = vec!["<defs>".to_owned()];
        for (id, outline) in self.outlines.iter().enumerate() {
            lines.push(format!(r#"<path id="g{id}" d="{}"/>"#, path_data(outline)));
        }
        for (id, &clip) in self.clips.iter().enumerate() {
            let rect = rect_element(clip);
            lines.push(format!(r#"<clipPath id="c{id}">{rect}</clipPath>"#));
        }
        lines.push("</defs>".to_owned());
        lines
    }
}

fn element(op: &DrawOp, definitions: &mut Definitions) -> String {
    match op {
        DrawOp::Fill {
            path,
            colour,
            edges,
        } => fill_element(path, *colour, *edges),
        DrawOp::Stroke { path, stroke } => stroke_element(path, *stroke),
        DrawOp::Text { text, glyphs } => text_element(text, glyphs, definitions),
    }
}

fn rect_element(rect: Rect) -> String {
    let x = round(rect.left());
    let y = round(rect.top());
    let width = round(rect.width());
    let height = round(rect.height());
    format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}"/>"#)
}

fn fill_element(path: &Path, colour: Color32, edges: Edges) -> String {
    let data = path_data(path);
    let fill = paint("fill", colour);
    match edges {
        Edges::Soft => format!(r#"<path d="{data}" {fill}/>"#),
        Edges::Crisp => format!(r#"<path d="{data}" {fill} shape-rendering="crispEdges"/>"#),
    }
}

fn stroke_element(path: &Path, stroke: Stroke) -> String {
    let data = path_data(path);
    let colour = paint("stroke", stroke.color);
    let width = round(stroke.width);
    format!(r#"<path d="{data}" fill="none" {colour} stroke-width="{width}"/>"#)
}

fn text_element(text: &str, glyphs: &[Glyph], definitions: &mut Definitions) -> String {
    let label = escape(text.replace(is_forbidden, " "));
    let mut uses = String::new();
    for glyph in glyphs {
        uses += &glyph_element(glyph, definitions);
    }
    format!(r#"<g role="img" aria-label="{label}">{uses}</g>"#)
}

fn glyph_element(glyph: &Glyph, definitions: &mut Definitions) -> String {
    let id = definitions.id_of_outline(&glyph.outline);
    let transform = matrix(glyph.page_from_outline);
    let fill = paint("fill", glyph.colour);
    format!(r##"<use xlink:href="#g{id}" transform="{transform}" {fill}/>"##)
}

/// Whether the character must be kept out of an XML attribute.
fn is_forbidden(character: char) -> bool {
    character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}')
}

/// Rounds to a hundredth of a point, which is finer than any screen can show.
fn round(value: f32) -> f32 {
    (value * 100.0).round() / 100.0
}

/// A factor scales a whole outline, so it needs more digits. Adding 0 turns -0 into 0.
fn round_factor(factor: f32) -> f32 {
    (factor * 1e6).round() / 1e6 + 0.0
}

fn matrix(transform: Transform) -> String {
    let factors = [transform.sx, transform.ky, transform.kx, transform.sy];
    let [sx, ky, kx, sy] = factors.map(round_factor);
    let tx = round(transform.tx);
    let ty = round(transform.ty);
    format!("matrix({sx} {ky} {kx} {sy} {tx} {ty})")
}

fn path_data(path: &Path) -> String {
    let mut data = String::new();
    for segment in path.segments() {
        data += &match segment {
            PathSegment::MoveTo(to) => path_command('M', &[to]),
            PathSegment::LineTo(to) => path_command('L', &[to]),
            PathSegment::QuadTo(control, to) => path_command('Q', &[control, to]),
            PathSegment::CubicTo(first, second, to) => path_command('C', &[first, second, to]),
            PathSegment::Close => path_command('Z', &[]),
        };
    }
    data
}

fn path_command(command: char, points: &[Point]) -> String {
    let pairs = points
        .iter()
        .map(|point| format!("{} {}", round(point.x), round(point.y)))
        .join(" ");
    format!("{command}{pairs}")
}

fn paint(property: &str, colour: Color32) -> String {
    let [red, green, blue, alpha] = colour.to_srgba_unmultiplied();
    let opaque = format!(r##"{property}="#{red:02x}{green:02x}{blue:02x}""##);
    if alpha == u8::MAX {
        return opaque;
    }
    let opacity = f32::from(alpha) / 255.0;
    format!(r#"{opaque} {property}-opacity="{opacity:.3}""#)
}
