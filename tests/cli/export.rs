//! `steplab export`: pictures, animations and tables.

use std::io::Cursor;

use resvg::usvg::roxmltree::Document;
use serde_json::{Value, json};

use super::Folder;

const WHITE: [u8; 3] = [255; 3];

struct Picture {
    width: usize,
    height: usize,
    rgb: Vec<u8>,
}

impl Picture {
    fn of(folder: &Folder, scene: &str) -> Self {
        folder.ok(&format!("export {scene} -o picture.png"));
        let mut reader = png::Decoder::new(Cursor::new(folder.read("picture.png")))
            .read_info()
            .expect("a PNG");
        let mut rgb = vec![0; reader.output_buffer_size().expect("a size")];
        let frame = reader.next_frame(&mut rgb).expect("pixels");
        Self {
            width: frame.width as usize,
            height: frame.height as usize,
            rgb,
        }
    }

    /// Red, green and blue.
    fn at(&self, x: usize, y: usize) -> [u8; 3] {
        let start = 3 * (y * self.width + x);
        [self.rgb[start], self.rgb[start + 1], self.rgb[start + 2]]
    }
}

struct Animation {
    /// The length of each frame, in hundredths of a second.
    delays: Vec<u16>,
    last_rgb: Vec<u8>,
}

fn play(gif: &[u8]) -> Animation {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(gif).expect("a GIF");
    let width = usize::from(decoder.width());
    let mut screen = vec![0; 3 * width * usize::from(decoder.height())];
    let mut delays = Vec::new();
    while let Some(frame) = decoder.read_next_frame().expect("a frame") {
        delays.push(frame.delay);
        for (index, rgba) in frame.buffer.chunks(4).enumerate() {
            let is_transparent = rgba[3] == 0;
            if is_transparent {
                continue;
            }
            let x = usize::from(frame.left) + index % usize::from(frame.width);
            let y = usize::from(frame.top) + index / usize::from(frame.width);
            let start = 3 * (y * width + x);
            screen[start..start + 3].copy_from_slice(&rgba[..3]);
        }
    }
    Animation {
        delays,
        last_rgb: screen,
    }
}

fn state_of(folder: &Folder, scene: &str) -> Value {
    folder.json(&format!("run {scene}"))["state"].clone()
}

#[test]
fn the_bars_have_the_widths_and_colours_of_the_state() {
    let folder = Folder::new();
    for (swaps, scale) in [(0, 1), (6, 1), (6, 2), (21, 1)] {
        let scene = format!("--lab shuffle --seed 7 --do 'swap {swaps}'");
        let state = state_of(&folder, &scene);
        let red_rows = state["swapped"].as_array().expect("rows");
        let picture = Picture::of(&folder, &format!("{scene} --canvas --scale {scale}"));
        assert_eq!(picture.width, 400 * scale);
        assert_eq!(picture.height, 400 * scale);
        for y in 0..picture.height {
            let row = y / (20 * scale);
            let is_red = red_rows.contains(&json!(row));
            let is_bar = |&x: &usize| {
                let [red, green, blue] = picture.at(x, y);
                let strongest = if is_red { red } else { blue };
                strongest > 200 && green < 110
            };
            let bar_width = (0..picture.width).filter(is_bar).count();
            let value = state["items"][row].as_f64().expect("a value");
            assert_eq!(bar_width as f64, value * 20.0 * scale as f64);
        }
    }
}

#[test]
fn the_ball_and_the_target_are_where_the_state_says() {
    const PIXELS_PER_METRE: f64 = 10.0;
    let folder = Folder::new();
    let scene = "--lab cannon --seed 7 --do 'obstacles 0; aim 45; fire; wait 50'";
    let state = state_of(&folder, scene);
    let picture = Picture::of(&folder, &format!("{scene} --canvas"));
    let pixel = |thing: &str, right: f64, up: f64| {
        let x = PIXELS_PER_METRE * state[thing]["x"].as_f64().expect("metres");
        let y = PIXELS_PER_METRE * state[thing]["y"].as_f64().expect("metres");
        picture.at((x + right) as usize, (600.0 - y - up) as usize)
    };
    assert_eq!(picture.width, 800);
    assert_eq!(picture.height, 600);

    let ball = pixel("ball", 0.0, 0.0);
    assert_ne!(ball, WHITE);
    assert_eq!(pixel("ball", 0.0, 3.0), ball);
    assert_eq!(pixel("ball", 0.0, 7.0), WHITE);

    let [_, green_in_target, _] = pixel("target", 3.0, 3.0);
    assert!(green_in_target < 60);
    assert_eq!(pixel("target", 3.0, -3.0), WHITE);

    let dark = Picture::of(&folder, &format!("{scene} --canvas --theme dark"));
    let [red_in_background, _, _] = dark.at(400, 590);
    assert!(red_in_background < 40);
}

#[test]
fn a_gif_plays_in_real_time_and_ends_on_the_last_picture() {
    let folder = Folder::new();
    let scene = "--lab cannon --seed 7 --do 'wait 21; fire; wait 59' --canvas";
    folder.ok(&format!("export {scene} -o shot.gif"));
    let shot = play(&folder.read("shot.gif"));
    assert_eq!(shot.delays, [vec![5; 40], vec![100]].concat());
    let still = Picture::of(&folder, scene);
    for (in_gif, in_png) in shot.last_rgb.into_iter().zip(still.rgb) {
        assert!(in_gif.abs_diff(in_png) < 40);
    }
    folder.ok("export --lab shuffle --seed 7 --do 'swap 3' --canvas --from 4 -o swaps.gif");
    // The bars slide within the last step's second.
    let delays = [vec![35, 35], vec![5; 6], vec![70]].concat();
    assert_eq!(play(&folder.read("swaps.gif")).delays, delays);
}

#[test]
fn numbered_frames_are_the_steps_themselves() {
    let folder = Folder::new();
    let scene = "--lab shuffle --seed 7 --do 'swap 2' --canvas";
    folder.ok(&format!("export {scene} --frames -o step.svg"));
    folder.ok(&format!("export {scene} --at 3 -o single.svg"));
    assert_eq!(folder.text("step-0004.svg"), folder.text("single.svg"));
    assert!(folder.path("step-0005.svg").exists());
    assert!(!folder.path("step-0006.svg").exists());
}

#[test]
fn the_same_scene_gives_the_same_bytes_and_a_picture_can_make_itself_again() {
    let folder = Folder::new();
    for extension in ["png", "svg"] {
        let scene = "--lab shuffle --seed 7 --do 'algorithm naive; size 4; swap 2' \
                     --theme dark --scale 0,5 --chart positions";
        folder.ok(&format!("export {scene} -o a.{extension}"));
        folder.ok(&format!("export {scene} -o b.{extension}"));
        folder.ok(&format!("export a.{extension} -o c.{extension}"));
        let [first, again, from_picture] =
            ["a", "b", "c"].map(|name| folder.read(&format!("{name}.{extension}")));
        assert!(first == again, "the same scene gave another {extension}");
        assert!(
            first == from_picture,
            "the {extension} did not make itself again"
        );
    }
}

#[test]
fn a_note_stays_text_in_svg_and_csv() {
    let folder = Folder::new();
    let note = "=1+1 <b> & \"c\", </metadata>";
    let replay = json!({
        "format": "steplab",
        "version": 1,
        "seed": 1,
        "lab": "pig",
        "labs": {
            "pig": { "actions": ["dice 4", "roll"], "bookmarks": [{ "step": 2, "note": note }] },
        },
    });
    folder.write("noted.steplab", replay.to_string());
    folder.ok("export noted.steplab --with-replay -o noted.svg");
    let svg = folder.text("noted.svg");
    let document = Document::parse(&svg).expect("well-formed XML");
    let mut labels = document
        .descendants()
        .filter_map(|node| node.attribute("aria-label"));
    assert!(labels.any(|label| label == note));
    for node in document.descendants() {
        assert!(!["b", "text", "image"].contains(&node.tag_name().name()));
    }
    folder.ok("export noted.svg -o noted.csv");
    let ending = "(points),note\n2,You,roll,4,4,0,0,\"'=1+1 <b> & \"\"c\"\", </metadata>\"\n";
    assert!(folder.text("noted.csv").ends_with(ending));
}

#[test]
fn each_lab_has_its_table() {
    let folder = Folder::new();
    let tables = [
        (
            "exp --do 'x -1; n 1'",
            "k,term,sum,error\n0,1,1,0.6321205588285577\n1,-1,0,-0.36787944117144233\n",
        ),
        (
            "memory --do 'table fixed; flip 1 1; flip 4 2'",
            "second card,match\n3,1,1,3,4,2,3,true\n",
        ),
        (
            "shuffle --do 'algorithm sattolo; size 2; swap'",
            "value now at j\n4,0,1,2,1\n",
        ),
        (
            "cannon --do 'aim 0; fire; wait 1'",
            "t (s),x (m),y (m),vx (m/s),vy (m/s)\n0,5,5,40,0\n0.025,6,5,40,-0.24500000000000002\n",
        ),
    ];
    for (scene, ending) in tables {
        folder.ok(&format!("export --lab {scene} -o data.csv"));
        let table = folder.text("data.csv");
        assert!(table.ends_with(ending), "{table}");
    }
}

#[test]
fn a_folder_that_cannot_be_written_to_is_a_clear_error() {
    let folder = Folder::new();
    folder.write("file", "");
    for target in ["file/a.png", "missing/a.gif", "missing/a.svg --frames"] {
        folder.refuses(
            &format!("export -o {target}"),
            "the folder cannot be written to",
        );
    }
    folder.refuses("gallery file/pictures", "cannot be made");
    folder.refuses("export -o a.jpg", ".png, .svg, .gif, .pdf or .csv");
}

#[test]
fn a_picture_holds_nothing_that_it_does_not_show() {
    let folder = Folder::new();
    folder.write("mine.rhai", "swap(0, 1); // hush");
    let program = format!("'{}'", crate::data("format-4/one-loses-turn.steplab"));
    folder.ok(&format!(
        "run {program} --script mine.rhai --save all.steplab"
    ));
    folder.ok("run all.steplab --lab cannon --do 'wait 5; aim 77; fire' --save all.steplab");
    for name in ["a.png", "a.svg"] {
        let holds = |text: &str| String::from_utf8_lossy(&folder.read(name)).contains(text);
        let export =
            |scene: &str| folder.ok(&format!("export {scene} --canvas --scale 0.2 -o {name}"));
        export("all.steplab --at 5");
        assert!(!holds("recording") && !holds("hush") && !holds("aim 77"));
        let [in_picture, in_replay] =
            [name, "all.steplab --at 5"].map(|it| folder.json(&format!("run {it}")));
        assert_eq!(in_picture["state"], in_replay["state"]);
        assert_eq!(in_picture["steps"], 5);

        for scene in [
            "all.steplab --lab program",
            "all.steplab --lab shuffle",
            "--lab memory",
            "--no-scene",
        ] {
            export(scene);
            assert!(!holds("seed"), "{scene}");
            folder.refuses(&format!("run {name}"), "holds no scene");
        }
        export("all.steplab --with-replay");
        assert!(holds("hush") && holds("aim 77") && !holds("recording"));
        export("all.steplab --lab program --with-replay");
        assert!(holds("recording"));
    }
}
