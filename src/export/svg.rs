//! A drawing as SVG. Letters are outlines, and each text also stands in an `aria-label`.

use std::sync::Arc;

use egui::{Color32, Rect};
use quick_xml::escape::{escape, partial_escape};
use tiny_skia::{Path, PathSegment, Point, Transform};

use super::SCENE_KEY;
use super::drawing::{Drawing, Ink, Letter};

/// A hundredth of a point is finer than any screen.
fn short(value: f32) -> f32 {
    (value * 100.0).round() / 100.0
}

fn path_data(path: &Path) -> String {
    let command = |letter: char, points: &[Point]| {
        let numbers: Vec<_> = points
            .iter()
            .map(|point| format!("{} {}", short(point.x), short(point.y)))
            .collect();
        format!("{letter}{}", numbers.join(" "))
    };
    let segments = path.segments().map(|segment| match segment {
        PathSegment::MoveTo(to) => command('M', &[to]),
        PathSegment::LineTo(to) => command('L', &[to]),
        PathSegment::QuadTo(control, to) => command('Q', &[control, to]),
        PathSegment::CubicTo(first, second, to) => command('C', &[first, second, to]),
        PathSegment::Close => command('Z', &[]),
    });
    segments.collect()
}

/// The attributes that set `fill` or `stroke` to a colour.
fn paint(property: &str, colour: Color32) -> String {
    let [red, green, blue, alpha] = colour.to_srgba_unmultiplied();
    let opacity = if alpha == u8::MAX {
        String::new()
    } else {
        format!(r#" {property}-opacity="{:.3}""#, f32::from(alpha) / 255.0)
    };
    format!(r##"{property}="#{red:02x}{green:02x}{blue:02x}"{opacity}"##)
}

/// XML has no way to write these at all.
fn is_forbidden(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}')
}

/// What is defined once and used often.
#[derive(Default)]
struct Definitions {
    outlines: Vec<Arc<Path>>,
    clips: Vec<Rect>,
}

fn index_in<T: Clone>(list: &mut Vec<T>, item: &T, is_same: impl Fn(&T, &T) -> bool) -> usize {
    list.iter()
        .position(|known| is_same(known, item))
        .unwrap_or_else(|| {
            list.push(item.clone());
            list.len() - 1
        })
}

impl Definitions {
    fn letter(
        &mut self,
        Letter {
            outline,
            place,
            colour,
        }: &Letter,
    ) -> String {
        let (id, fill) = (
            index_in(&mut self.outlines, outline, Arc::ptr_eq),
            paint("fill", *colour),
        );
        let Transform {
            sx,
            ky,
            kx,
            sy,
            tx,
            ty,
        } = *place;
        let [sx, ky, kx, sy] = [sx, ky, kx, sy].map(|factor| (factor * 1e6).round() / 1e6 + 0.0);
        format!(
            r##"<use xlink:href="#g{id}" transform="matrix({sx} {ky} {kx} {sy} {} {})" {fill}/>"##,
            short(tx),
            short(ty)
        )
    }

    fn element(&mut self, ink: &Ink) -> String {
        match ink {
            Ink::Fill {
                path,
                colour,
                is_crisp,
            } => {
                let edges = if *is_crisp {
                    r#" shape-rendering="crispEdges""#
                } else {
                    ""
                };
                format!(
                    r#"<path d="{}" {}{edges}/>"#,
                    path_data(path),
                    paint("fill", *colour)
                )
            }
            Ink::Stroke { path, stroke } => {
                format!(
                    r#"<path d="{}" fill="none" {} stroke-width="{}"/>"#,
                    path_data(path),
                    paint("stroke", stroke.color),
                    short(stroke.width)
                )
            }
            Ink::Text { text, letters } => {
                let letters: String = letters.iter().map(|letter| self.letter(letter)).collect();
                format!(
                    r#"<g role="img" aria-label="{}">{letters}</g>"#,
                    escape(text.replace(is_forbidden, " "))
                )
            }
        }
    }
}

pub(crate) fn document(drawing: &Drawing, embedded_scene: &str) -> String {
    let mut definitions = Definitions::default();
    let mut body = Vec::new();
    for run in drawing.items.chunk_by(|a, b| a.clip == b.clip) {
        let clip = run[0]
            .clip
            .map(|clip| index_in(&mut definitions.clips, &clip, Rect::eq));
        body.extend(clip.map(|id| format!(r#"<g clip-path="url(#c{id})">"#)));
        body.extend(run.iter().map(|item| definitions.element(&item.ink)));
        body.extend(clip.map(|_| "</g>".to_owned()));
    }

    // The recipe is JSON, which can spell out what XML forbids.
    let embedded_scene = embedded_scene
        .replace('\u{fffe}', "\\ufffe")
        .replace('\u{ffff}', "\\uffff");
    let ([width, height], size) = (drawing.pixels(), drawing.size);
    let mut lines = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {} {}">"#,
            size.x, size.y
        ),
        format!(
            r#"<metadata id="{SCENE_KEY}">{}</metadata>"#,
            partial_escape(embedded_scene)
        ),
        "<defs>".to_owned(),
    ];
    lines.extend(
        definitions
            .outlines
            .iter()
            .enumerate()
            .map(|(id, outline)| format!(r#"<path id="g{id}" d="{}"/>"#, path_data(outline))),
    );
    lines.extend(definitions.clips.iter().enumerate().map(|(id, clip)| {
        let [x, y, width, height] = [clip.left(), clip.top(), clip.width(), clip.height()].map(short);
        format!(r#"<clipPath id="c{id}"><rect x="{x}" y="{y}" width="{width}" height="{height}"/></clipPath>"#)
    }));
    lines.push("</defs>".to_owned());
    lines.extend(body);
    lines.push("</svg>\n".to_owned());
    lines.join("\n")
}
