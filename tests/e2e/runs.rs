//! Cutting, filming and comparing runs from the command line, in our spelling and dsda-doom's.

use crate::demos::{home_with_samples, pixels_of, tampered};
use crate::support::*;

fn start_of_map02(home: &Home) -> usize {
    let trace = home.run("demo trace crowd.tlm").output();
    trace.lines().position(|line| line.contains("MAP02")).unwrap()
}

fn probe(home: &Home, name: &str, entries: &str) -> String {
    let words = format!("-v error -select_streams v -show_entries stream={entries} -of csv {name}");
    home.launch(home.command("ffprobe", &words)).finish().output()
}

#[test]
fn when_counts_from_a_level_or_from_the_end() {
    let home = home_with_samples();
    let tics_until = |when: &str| {
        home.run(&format!("demo convert crowd.tlm --until {when} -o cut.tlm --force"))
            .with_status(0);
        home.recording("cut.tlm").unwrap().script.len() as usize
    };
    let (level, all) = (start_of_map02(&home), home.recording("crowd.tlm").unwrap().script.len());
    assert_eq!([tics_until("map02+1s"), tics_until("MAP02-3")], [level + 35, level - 3]);
    assert_eq!(tics_until("end-0:02"), all as usize - 71);
    home.run("demo shot crowd.tlm --at MAP09+1s -o a.png").refused(&["never reaches MAP09;"]);
    home.run("demo shot crowd.tlm --at MAP02+ -o a.png").refused(&["MAP07+10s"]);
}

#[test]
fn each_panel_shows_in_an_export() {
    let home = home_with_samples();
    let mut seen = Vec::new();
    for flag in ["", "--timer", "--inputs", "--position"] {
        home.run(&format!("demo export four.lmp --start 90 --until 91 -o a.png {flag}"))
            .with_status(0);
        let picture = pixels_of(&home.read("a-000090.png"));
        assert!(!seen.contains(&picture), "{flag} changed nothing");
        seen.push(picture);
    }
}

#[test]
fn a_route_map_holds_several_runs_and_refuses_one_that_does_not_fit() {
    let home = home_with_samples();
    home.run("demo convert four.lmp --until 200 -o <b>&.lmp").with_status(0);
    home.run("demo export four.lmp -o a.svg --ghost crowd.tlm --ghost <b>&.lmp").with_status(0);
    let map = String::from_utf8(home.read("a.svg")).unwrap();
    for legend in ["● four<", "● crowd 0:", "● &lt;b&gt;&amp;<"] {
        assert!(map.contains(legend), "{legend} is missing");
    }
    home.write("odd.lmp", tampered());
    home.run("demo export four.lmp -o a.svg --ghost odd.lmp").refused(&["odd.lmp", "out of sync"]);
    home.write("room.wad", room_wad("MAP01", 256));
    home.run("play --iwad builtin --file room.wad --headless --tics 9 --record room.lmp")
        .with_status(0);
    home.run("demo export four.lmp -o a.svg --ghost room.lmp").refused(&["with room.wad"]);
}

#[test]
fn the_demo_flags_of_dsda_doom_refuse_what_they_cannot_do() {
    let home = home_with_samples();
    home.run("-recordfromto four").refused(&["two demos"]);
    home.run("-recordfromto crowd.tlm four").refused(&["four.lmp", "--force"]);
    home.run("-playdemo four -skipsec soon").refused(&["-skipsec takes seconds"]);
    home.run("-playdemo four -skipsec 9:00").refused(&["no tic 18900"]);
    assert!(home.run("-timedemo four -nodraw -skipsec 1").err.contains("ignored -skipsec"));
}

#[test]
#[ignore = "needs ffmpeg"]
fn viddump_films_from_where_warp_and_skipsec_say_at_sixty_frames_a_second() {
    let home = home_with_samples();
    let film = "-timedemo crowd.tlm -viddump a.mp4 -geometry 320x200";
    let said = home.run(&format!("{film} -warp 2 -skipsec 1 --until MAP02+2s")).with_status(0).err;
    assert!(said.contains(&format!("(tics {} to", start_of_map02(&home) + 35)), "{said}");
    assert_eq!(probe(&home, "a.mp4", "display_aspect_ratio,nb_frames").trim(), "stream,4:3,60");
    let said = home.run(&format!("{film} -skipsec -1")).with_status(0).err;
    assert!(said.contains("Exported 0:01.03"), "{said}");
}

#[test]
#[ignore = "needs ffmpeg"]
fn video_says_its_colour_space_and_decodes_to_the_colours_that_were_drawn() {
    let home = home_with_samples();
    let export = "demo export four.lmp --start 90 --until 91 --size 320x240 -o";
    for name in ["a.png", "a.mp4", "a.mkv", "a.mov", "a.webm"] {
        home.run(&format!("{export} {name}")).with_status(0);
    }
    let mean_colour = |name: &str| {
        let words = format!("-y -v error -i {name} -vf format=gbrp -pix_fmt rgb24 -f rawvideo rgb");
        home.launch(home.command("ffmpeg", &words)).finish().with_status(0);
        let bytes = home.read("rgb");
        let sum = |part| bytes.iter().skip(part).step_by(3).map(|&it| f64::from(it)).sum::<f64>();
        [0, 1, 2].map(|part| sum(part) / (320.0 * 240.0))
    };
    let drawn = mean_colour("a-000090.png");
    for name in ["a.mp4", "a.mkv", "a.mov", "a.webm"] {
        let tags = probe(&home, name, "color_range,color_space,color_transfer,color_primaries");
        assert!(tags.starts_with("stream,tv,bt709,bt709,bt709"), "{name}: {tags}");
        let shown = mean_colour(name);
        assert!(shown.iter().zip(drawn).all(|(a, b)| (a - b).abs() < 2.0), "{shown:?} {drawn:?}");
    }
}
