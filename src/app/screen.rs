//! Makes the first window fit its screen.

use egui::{Context, Rect, Vec2, ViewportCommand, pos2, vec2};

use super::settings::{MIN_WINDOW_SIZE, Settings};

/// Space for the window's frame, its title bar and the taskbar. No system reports their sizes.
const DESKTOP_MARGIN: Vec2 = vec2(24.0, 100.0);

/// Fits a window of size `wanted` on the screen. `None` if it already fits with room to spare.
fn place_on(screen: Rect, wanted: Vec2) -> Option<Rect> {
    let room = screen.size() - DESKTOP_MARGIN;
    if wanted.x < room.x && wanted.y < room.y {
        return None;
    }
    let size = wanted.min(room).max(MIN_WINDOW_SIZE).floor();
    let left = screen.left().max(screen.center().x - size.x / 2.0);
    Some(Rect::from_min_size(pos2(left, screen.top()), size))
}

/// `screen` is in the system's points. Call this before the first frame.
pub(super) fn fit_window(ctx: &Context, screen: Rect, settings: &Settings) {
    if let Some(place) = place_on(screen, settings.window.into()) {
        // Viewport commands use egui's points, which are scaled by the zoom factor.
        let place = place / settings.zoom.0;
        ctx.send_viewport_cmd(ViewportCommand::InnerSize(place.size()));
        ctx.send_viewport_cmd(ViewportCommand::OuterPosition(place.min));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_window_leaves_room_for_its_title_and_a_task_bar() {
        let wanted = Settings::default().window.into();
        for (screen, size) in [
            (vec2(1280.0, 800.0), vec2(1256.0, 700.0)),
            (vec2(1920.0, 1080.0) / 1.5, vec2(1256.0, 620.0)),
            (vec2(1366.0, 768.0) / 1.5, vec2(886.0, 412.0)),
            (vec2(1400.0, 900.0), wanted),
        ] {
            let screen = Rect::from_min_size(pos2(1920.0, 0.0), screen);
            let place = place_on(screen, wanted).expect("a tight screen");
            assert_eq!(place.size(), size);
            assert!(screen.contains_rect(place));
        }
        let large = Rect::from_min_size(pos2(0.0, 0.0), vec2(1920.0, 1080.0));
        assert_eq!(place_on(large, wanted), None);
    }
}
