use std::io::Cursor;

use resvg::usvg::roxmltree::Document;
use serde_json::json;

use super::Folder;

struct Picture {
    size: (usize, usize),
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
            size: (frame.width as usize, frame.height as usize),
            rgb,
        }
    }

    fn at(&self, x: usize, y: usize) -> &[u8] {
        &self.rgb[3 * (y * self.size.0 + x)..][..3]
    }
}

/// The length of each frame in hundredths of a second, and the last picture as RGB.
fn play(gif: &[u8]) -> (Vec<u16>, Vec<u8>) {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(gif).expect("a GIF");
    let width = usize::from(decoder.width());
    let (mut delays, mut screen) = (
        Vec::new(),
        vec![0; 3 * width * usize::from(decoder.height())],
    );
    while let Some(frame) = decoder.read_next_frame().expect("a frame") {
        delays.push(frame.delay);
        for (index, pixel) in frame
            .buffer
            .chunks(4)
            .enumerate()
            .filter(|(_, pixel)| pixel[3] > 0)
        {
            let (x, y) = (
                usize::from(frame.left) + index % usize::from(frame.width),
                usize::from(frame.top) + index / usize::from(frame.width),
            );
            screen[3 * (y * width + x)..][..3].copy_from_slice(&pixel[..3]);
        }
    }
    (delays, screen)
}

#[test]
fn the_bars_have_the_widths_and_colours_of_the_state() {
    let folder = Folder::new();
    for (swaps, scale) in [(0, 1), (6, 1), (6, 2), (21, 1)] {
        let scene = format!("--lab shuffle --seed 7 --do 'swap {swaps}'");
        let (state, picture) = (
            folder.json(&format!("run {scene}"))["state"].clone(),
            Picture::of(&folder, &format!("{scene} --canvas --scale {scale}")),
        );
        assert_eq!(picture.size, (400 * scale, 400 * scale));
        for y in 0..400 * scale {
            let row = y / (20 * scale);
            let is_red = state["swapped"]
                .as_array()
                .expect("rows")
                .contains(&json!(row));
            let is_bar = |&x: &usize| {
                picture.at(x, y)[if is_red { 0 } else { 2 }] > 200 && picture.at(x, y)[1] < 110
            };
            assert_eq!(
                (0..400 * scale).filter(is_bar).count() as f64,
                state["items"][row].as_f64().expect("a value") * 20.0 * scale as f64
            );
        }
    }
}

#[test]
fn the_ball_and_the_target_are_where_the_state_says() {
    let folder = Folder::new();
    let scene = "--lab cannon --seed 7 --do 'obstacles 0; aim 45; fire; wait 50'";
    let (state, picture) = (
        folder.json(&format!("run {scene}"))["state"].clone(),
        Picture::of(&folder, &format!("{scene} --canvas")),
    );
    let pixel = |thing: &str, right: f64, up: f64| {
        let [x, y] = ["x", "y"].map(|axis| 10.0 * state[thing][axis].as_f64().expect("metres"));
        picture.at((x + right) as usize, (600.0 - y - up) as usize)
    };
    assert_eq!(picture.size, (800, 600));
    assert!(
        pixel("ball", 0.0, 0.0) != [255; 3]
            && pixel("ball", 0.0, 3.0) == pixel("ball", 0.0, 0.0)
            && pixel("ball", 0.0, 7.0) == [255; 3]
    );
    assert!(pixel("target", 3.0, 3.0)[1] < 60 && pixel("target", 3.0, -3.0) == [255; 3]);
    assert!(Picture::of(&folder, &format!("{scene} --canvas --theme dark")).at(400, 590)[0] < 40);
}

#[test]
fn a_gif_plays_in_real_time_and_ends_on_the_last_picture() {
    let folder = Folder::new();
    let scene = "--lab cannon --seed 7 --do 'wait 21; fire; wait 59' --canvas";
    folder.ok(&format!("export {scene} -o shot.gif"));
    let (delays, screen) = play(&folder.read("shot.gif"));
    assert_eq!(delays, [vec![5; 40], vec![100]].concat());
    assert!(
        screen
            .iter()
            .zip(&Picture::of(&folder, scene).rgb)
            .all(|(a, b)| a.abs_diff(*b) < 40)
    );
    folder.ok("export --lab shuffle --do 'swap 3' --canvas --from 4 -o swaps.gif");
    assert_eq!(play(&folder.read("swaps.gif")).0, [35, 35, 100]);
}

#[test]
fn numbered_frames_are_the_steps_themselves() {
    let folder = Folder::new();
    let scene = "--lab shuffle --seed 7 --do 'swap 2' --canvas";
    folder.ok(&format!("export {scene} --frames -o step.svg"));
    folder.ok(&format!("export {scene} --at 3 -o single.svg"));
    assert_eq!(folder.text("step-0004.svg"), folder.text("single.svg"));
    assert!(folder.path("step-0005.svg").exists() && !folder.path("step-0006.svg").exists());
}

#[test]
fn the_same_scene_gives_the_same_bytes_and_a_picture_can_make_itself_again() {
    let folder = Folder::new();
    for extension in ["png", "svg"] {
        let scene = "--lab shuffle --seed 7 --do 'algorithm naive; size 4; swap 2' --theme dark --scale 0,5 --chart positions";
        for line in [
            format!("{scene} -o a.{extension}"),
            format!("{scene} -o b.{extension}"),
            format!("a.{extension} -o c.{extension}"),
        ] {
            folder.ok(&format!("export {line}"));
        }
        let [a, b, c] = ["a", "b", "c"].map(|name| folder.read(&format!("{name}.{extension}")));
        assert!(a == b && a == c);
    }
}

#[test]
fn a_note_stays_text_in_svg_and_csv() {
    let (folder, note) = (Folder::new(), "=1+1 <b> & \"c\", </metadata>");
    let labs = json!({ "pig": { "actions": ["dice 4", "roll"], "bookmarks": [{ "step": 2, "note": note }] } });
    folder.write(
        "noted.steplab",
        json!({ "format": "steplab", "version": 1, "seed": 1, "lab": "pig", "labs": labs })
            .to_string(),
    );
    folder.ok("export noted.steplab -o noted.svg");
    let svg = folder.text("noted.svg");
    let document = Document::parse(&svg).expect("well-formed XML");
    assert!(
        document
            .descendants()
            .any(|node| node.attribute("aria-label") == Some(note))
    );
    assert!(
        document
            .descendants()
            .all(|node| !["b", "text", "image"].contains(&node.tag_name().name()))
    );
    folder.ok("export noted.svg -o noted.csv");
    assert!(
        folder.text("noted.csv").ends_with(
            "(points),note\n2,You,roll,4,4,0,0,\"'=1+1 <b> & \"\"c\"\", </metadata>\"\n"
        )
    );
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
        assert!(
            folder.text("data.csv").ends_with(ending),
            "{}",
            folder.text("data.csv")
        );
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
    folder.refuses("export -o a.jpg", ".png, .svg, .gif or .csv");
}
