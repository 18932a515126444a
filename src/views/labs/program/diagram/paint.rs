//! Paints a scene, or a moment on the way from one scene to the next.

use std::borrow::Cow;

use egui::emath::TSTransform;
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, lerp};
use rustc_hash::FxHashMap;

use super::routing::Router;
use super::scene::{ArrowStyle, Card, CardId, Ink, Look, Mark, Scene};
use crate::trace::Place;
use crate::views::widgets::theme::Palette;

/// Below this scale, text could not be read, and is left out with the other details.
pub(super) const MIN_DETAILED_SCALE: f32 = 0.35;
const ROUNDING: f32 = 5.0;
/// A moving arrow is made of this many points.
const MOVING_POINTS: usize = 40;

/// Identifies an arrow from one step to the next, by its card and the place of its reference.
type ArrowId<'a> = (CardId, Option<&'a Place>);

pub(super) struct Brush<'a> {
    pub painter: &'a Painter,
    pub palette: &'static Palette,
    /// From the scene to the screen.
    pub camera: TSTransform,
}

impl Brush<'_> {
    pub(super) fn still(&self, scene: &Scene) {
        for card in &scene.cards {
            self.card(card, card.rect, None, 1.0);
        }
        self.branches(scene);
        for (_, points, style) in self.arrows_in_view(scene) {
            self.arrow(&points, style, 1.0);
        }
    }

    fn branches(&self, scene: &Scene) {
        let stroke = self.stroke(1.2, self.faded());
        for ends in &scene.branches {
            self.painter
                .line_segment(ends.map(|it| self.camera * it), stroke);
        }
    }

    fn faded(&self) -> Color32 {
        self.palette.paper.lerp_to_gamma(self.palette.faint, 0.65)
    }

    /// Of a large scene, it is those with an end in view. From far away, they are straight lines.
    fn arrows_in_view<'s>(
        &self,
        scene: &'s Scene,
    ) -> Vec<(ArrowId<'s>, Cow<'s, [Pos2]>, ArrowStyle)> {
        let view = (self.camera.inverse() * self.painter.clip_rect()).expand(50.0);
        let mut router = Router::new(scene);
        let mut arrows = Vec::new();
        for arrow in &scene.arrows {
            let (port, from, to) = (
                scene.port_of(arrow),
                &scene.cards[arrow.from],
                &scene.cards[arrow.to],
            );
            let dot = from.rect.min + port.dot.to_vec2();
            let points = if router.has_lanes {
                router.points_of(arrow).into()
            } else if !view.contains(dot) && !view.intersects(to.rect) {
                continue;
            } else if self.camera.scaling < MIN_DETAILED_SCALE {
                vec![dot, to.rect.clamp(dot)].into()
            } else {
                router.points_of(arrow).into()
            };
            arrows.push(((from.id, port.source.as_ref()), points, port.style));
        }
        arrows
    }

    /// What is in both scenes moves. The rest fades out in the first half of the time, and then in.
    pub(super) fn between(&self, from: &Scene, to: &Scene, time: f32) {
        let (fading_out, fading_in) = (1.0 - 2.0 * time, 2.0 * time - 1.0);
        let mut cards: FxHashMap<_, _> = from.cards.iter().map(|it| (it.id, it)).collect();
        let pairs: Vec<_> = to
            .cards
            .iter()
            .map(|it| (cards.remove(&it.id), it))
            .collect();
        for gone in from.cards.iter().filter(|it| cards.contains_key(&it.id)) {
            self.card(gone, gone.rect, None, fading_out);
        }
        for (old, new) in pairs {
            match old {
                Some(old) => self.card(
                    new,
                    old.rect.lerp_towards(&new.rect, time),
                    Some((old, time)),
                    1.0,
                ),
                None => self.card(new, new.rect, None, fading_in),
            }
        }
        self.branches(if time < 0.5 { from } else { to });
        let old_arrows = self.arrows_in_view(from);
        let mut unmatched: FxHashMap<_, _> = old_arrows.iter().map(|it| (it.0, &it.1)).collect();
        for (id, new, style) in self.arrows_in_view(to) {
            match unmatched.remove(&id) {
                Some(old) if *old != new => self.arrow(&blend(old, &new, time), style, 1.0),
                Some(_) => self.arrow(&new, style, 1.0),
                None => self.arrow(&new, style, fading_in),
            }
        }
        for (_, gone, style) in old_arrows.iter().filter(|it| unmatched.contains_key(&it.0)) {
            self.arrow(gone, *style, fading_out);
        }
    }

    fn colour(&self, ink: Ink) -> Color32 {
        match ink {
            Ink::Text => self.palette.text,
            Ink::Faint => self.palette.faint,
            Ink::Blue => self.palette.blue,
            Ink::Amber => self.palette.amber,
            Ink::Red => self.palette.red,
            Ink::Green => self.palette.green,
        }
    }

    fn stroke(&self, width: f32, colour: Color32) -> Stroke {
        Stroke::new((width * self.camera.scaling).max(0.8), colour)
    }

    /// `earlier` is the same card a step before, and how far its bars have moved since.
    fn card(&self, card: &Card, rect: Rect, earlier: Option<(&Card, f32)>, opacity: f32) {
        let (palette, place) = (self.palette, self.camera * rect);
        if opacity <= 0.0 || !self.painter.clip_rect().intersects(place) {
            return;
        }
        let mix = |colour, share| palette.paper.lerp_to_gamma(colour, share);
        let (fill, border) = match card.look {
            Look::Object => (palette.panel, self.stroke(1.0, mix(palette.faint, 0.6))),
            Look::Running => (mix(palette.blue, 0.08), self.stroke(1.6, palette.blue)),
            Look::Waiting => (
                mix(palette.blue, 0.04),
                self.stroke(1.0, mix(palette.blue, 0.45)),
            ),
            Look::Unreachable { is_leak: true } => {
                (palette.paper, self.stroke(1.0, mix(palette.red, 0.6)))
            }
            Look::Unreachable { .. } | Look::Folded => {
                (palette.paper, self.stroke(1.0, palette.line))
            }
        };
        let mut painter = self.painter.with_clip_rect(place.expand(1.0));
        painter.multiply_opacity(opacity);
        let is_detailed = self.camera.scaling >= MIN_DETAILED_SCALE;
        if !is_detailed {
            self.painter
                .rect_filled(place, 0, border.color.gamma_multiply(opacity));
            return;
        }
        let rounding = ROUNDING * self.camera.scaling;
        painter.rect(place, rounding, fill, border, StrokeKind::Inside);
        if card.is_unreachable() {
            painter.multiply_opacity(0.7);
        }
        let brush = Brush {
            painter: &painter,
            palette,
            camera: self.camera * TSTransform::from_translation(rect.min.to_vec2()),
        };
        let mut old_bars = earlier.into_iter().flat_map(|(old, time)| {
            old.marks.iter().filter_map(move |mark| match mark {
                Mark::Bar(bar, _) => Some((*bar, time)),
                _ => None,
            })
        });
        for mark in &card.marks {
            match mark {
                Mark::Bar(bar, ink) if let Some((old, time)) = old_bars.next() => {
                    brush.mark(&Mark::Bar(old.lerp_towards(bar, time), *ink));
                }
                _ => brush.mark(mark),
            }
        }
    }

    fn mark(&self, mark: &Mark) {
        let (painter, camera) = (self.painter, self.camera);
        let line = self.stroke(1.0, self.palette.line);
        match *mark {
            Mark::Text(at, ref text, size, ink) => {
                if painter
                    .clip_rect()
                    .y_range()
                    .expand(20.0)
                    .contains((camera * at).y)
                {
                    // In half points, so that zooming does not fill the font atlas.
                    let font =
                        FontId::monospace((2.0 * size.points() * camera.scaling).floor() / 2.0);
                    painter.text(
                        camera * at,
                        Align2::LEFT_CENTER,
                        text,
                        font,
                        self.colour(ink),
                    );
                }
            }
            Mark::Bar(rect, ink) => _ = painter.rect_filled(camera * rect, 0, self.colour(ink)),
            Mark::Tint(rect, ink) => {
                let tint = self.palette.paper.lerp_to_gamma(self.colour(ink), 0.3);
                painter.rect_filled(camera * rect, 2, tint);
            }
            Mark::Cell(rect) => _ = painter.rect_stroke(camera * rect, 0, line, StrokeKind::Middle),
            Mark::Null(rect) => {
                let ends = [rect.left_bottom(), rect.right_top()].map(|it| camera * it);
                painter.line_segment(ends, self.stroke(1.3, self.palette.blue));
            }
            Mark::Marker(tip, direction, ink) => {
                self.head(camera * tip, direction, 6.0, self.colour(ink));
            }
        }
    }

    fn head(&self, tip: Pos2, direction: Vec2, length: f32, colour: Color32) {
        let back = -direction * length * self.camera.scaling;
        let corners = vec![
            tip,
            tip + back - back.rot90() * 0.5,
            tip + back + back.rot90() * 0.5,
        ];
        (self.painter).add(Shape::convex_polygon(corners, colour, Stroke::NONE));
    }

    fn arrow(&self, points: &[Pos2], style: ArrowStyle, opacity: f32) {
        const HEAD: f32 = 7.5;
        let (palette, scale) = (self.palette, self.camera.scaling);
        let bounds = (self.camera * Rect::from_points(points)).expand(HEAD);
        if opacity <= 0.0 || !self.painter.clip_rect().intersects(bounds) {
            return;
        }
        let (width, colour) = match style {
            ArrowStyle::Plain => (1.4, palette.paper.lerp_to_gamma(palette.text, 0.8)),
            ArrowStyle::Changed => (2.0, palette.amber),
            ArrowStyle::Invisible => return,
            ArrowStyle::Faded => (1.2, self.faded()),
        };
        let stroke = self.stroke(width, colour.gamma_multiply(opacity));
        let mut points: Vec<_> = points.iter().map(|&it| self.camera * it).collect();
        points.dedup_by(|a, b| a.distance_sq(*b) < 0.01);
        let [first, .., tip] = points[..] else {
            return;
        };
        if scale >= MIN_DETAILED_SCALE {
            // The line stops inside the head, which would otherwise be blunt.
            let length = HEAD * scale / 2.0;
            let last_outside = points
                .iter()
                .rposition(|it| it.distance(tip) > length)
                .unwrap_or(0);
            let direction = (tip - points[last_outside]).normalized();
            points.truncate(last_outside + 1);
            points.push(tip - direction * length);
            self.painter.circle_filled(first, 3.0 * scale, stroke.color);
            self.head(tip, direction, HEAD, stroke.color);
        }
        self.painter.line(points, stroke);
    }
}

fn blend(old: &[Pos2], new: &[Pos2], time: f32) -> Vec<Pos2> {
    let pairs = evenly(old).zip(evenly(new));
    pairs.map(|(old, new)| old.lerp(new, time)).collect()
}

/// Points at equal distances along a line.
fn evenly(points: &[Pos2]) -> impl Iterator<Item = Pos2> {
    let length: f32 = points.windows(2).map(|it| it[0].distance(it[1])).sum();
    (0..MOVING_POINTS).filter_map(move |index| {
        let mut left = lerp(0.0..=length, index as f32 / (MOVING_POINTS - 1) as f32);
        for pair in points.windows(2) {
            let piece = pair[0].distance(pair[1]);
            if left < piece {
                return Some(pair[0].lerp(pair[1], left / piece));
            }
            left -= piece;
        }
        points.last().copied()
    })
}
