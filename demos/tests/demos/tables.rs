//! Demos as text.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ticlock_demos::{Recording, table, tracked_table};

use crate::test_game::{lmp, played, recorded};

fn small() -> Vec<u8> {
    lmp(&[[50, 0xd8, 0xfe, 1], [0, 0, 0, 3 | 4 | 2 << 3], [0, 0, 0, 0x81], [0, 0, 0, 0x86]])
}

fn edited(from: &str, to: &str) -> Result<Vec<u8>, String> {
    let text = table::from_lmp(&small()).unwrap();
    assert!(text.contains(from));
    table::to_lmp(text.replacen(from, to, 1).as_bytes()).map_err(|error| error.to_string())
}

#[test]
fn a_table_reads_as_numbers_and_words() {
    assert_eq!(table::from_lmp(&small()).unwrap(), include_str!("../fixtures/table-1.csv"));
    assert_eq!(table::to_lmp(include_bytes!("../fixtures/table-1.csv")).unwrap(), small());
}

const LATER: [&[u8]; 4] = [
    include_bytes!("../reference/boom-mixed-0.lmp"),
    include_bytes!("../reference/mbf-dogs-3.lmp"),
    include_bytes!("../reference/prboom-mixed-0.lmp"),
    include_bytes!("../reference/mbf21-mixed-2.lmp"),
];

/// `text` with the row that starts with `key` replaced.
fn with_row(text: &str, key: &str, values: &str) -> String {
    let (above, rest) = text.split_once(&format!("\n{key},")).unwrap();
    format!("{above}\n{key},{values}\n{}", rest.split_once('\n').unwrap().1)
}

#[test]
fn later_demos_come_back_exactly_with_or_without_the_umapinfo_prefix() {
    for demo in LATER.into_iter().chain([&small()[..]]) {
        let prefixed = [b"\xffPR+UM\0\x01\x01\0\x08UMAPINFOMAP01\0\0\0", demo].concat();
        let [plain, after_prefix] = [demo, &prefixed].map(|it| Recording::parse(it).unwrap());
        assert_eq!(plain.settings, after_prefix.settings);
        assert!(plain.script.iter().eq(after_prefix.script.iter()));
        for bytes in [demo, &prefixed] {
            let text = tracked_table::from_lmp(bytes).unwrap();
            assert_eq!(tracked_table::to_lmp(text.as_bytes()).unwrap(), bytes);
        }
    }
}

#[test]
fn a_table_of_version_2_still_opens() {
    const MBF21_HEADER_SIZE: usize = 90;
    let demo = [&LATER[3][..MBF21_HEADER_SIZE], &[50, 0, 1, 2, 1 | 4 | 8 << 3, 0x80]].concat();
    assert_eq!(table::from_lmp(&demo).unwrap(), include_str!("../fixtures/table-2.csv"));
    assert_eq!(table::to_lmp(include_bytes!("../fixtures/table-2.csv")).unwrap(), demo);
}

#[test]
fn a_later_demos_options_weapons_and_turns_can_be_edited() {
    for (demo, turn) in LATER.into_iter().zip([3 << 8, 3 << 8, 3, 3]) {
        let mut text = table::from_lmp(demo).unwrap();
        let mut rows = vec![("seed", "4000000000"), ("skill", "0"), ("0", "1,2,3,weapon9")];
        rows.extend((demo[0] != 202).then_some(("comp_pain", "1")));
        for (key, values) in rows {
            text = with_row(&text, key, values);
        }
        let bytes = tracked_table::to_lmp(text.as_bytes()).unwrap();
        let recording = Recording::parse(&bytes).unwrap();
        let options = recording.settings.options.unwrap();
        assert_eq!((options.seed, recording.settings.skill as u8), (4_000_000_000, 0));
        assert!(demo[0] == 202 || options.comp.contains(ticlock_sim::CompFlags::PAIN));
        let command = recording.script.iter().next().unwrap()[0].unwrap();
        assert_eq!((command.turn, command.buttons.0), (turn, 4 | 8 << 3));
        assert!(table::from_lmp(&bytes).unwrap().contains("\n0,1,2,3,weapon9"));

        let other = if demo[0] == 221 { "214" } else { "221" };
        for (key, value, complaint) in
            [("version", other, "must stay"), ("weapon_recoil", "256", "0 to 255")]
        {
            let error = table::to_lmp(with_row(&text, key, value).as_bytes()).unwrap_err();
            assert!(error.to_string().contains(complaint), "{error}");
        }
    }
}

#[test]
fn a_table_survives_a_spreadsheet() {
    let original = recorded(80, 2).to_lmp().unwrap();
    let text = table::from_lmp(&original).unwrap();
    let saved = |delimiter: &str, quote: &str| {
        let row = |line: &str| {
            let cells = line.split(',').chain(std::iter::repeat("")).take(12);
            Vec::from_iter(cells.map(|cell| format!("{quote}{cell}{quote}"))).join(delimiter)
        };
        let rows = text.lines().map(|line| format!("{}\r\n{}\r\n\r\n", row(line), row("")));
        format!("\u{feff}{}", String::from_iter(rows))
    };
    let utf16 = saved("\t", "").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [saved(";", "").into_bytes(), saved(",", "\"").into_bytes(), utf16] {
        assert!(table::is_table(&bytes));
        assert_eq!(table::to_lmp(&bytes).unwrap(), original);
    }
    assert!(!table::is_table(&original));
}

#[test]
fn rows_can_be_added_without_renumbering_and_with_remarks() {
    let bytes = edited("\n1,", "\n# a remark\n,25,,\u{2212}1,USE,\"more, here\"\n1,").unwrap();
    assert_eq!(bytes[17..21], [25, 0, 0xff, 2]);
    assert_eq!(bytes.len(), small().len() + 4);
}

#[test]
fn columns_are_found_by_their_headings() {
    let original = recorded(40, 2).to_lmp().unwrap();
    let text = table::from_lmp(&original).unwrap();
    let (top, tics) = text.split_at(text.find("tic,").unwrap());
    let changes: [fn(&mut Vec<&str>); 4] = [
        |cells| cells.reverse(),
        |cells| cells.insert(0, "# note"),
        |cells| cells.insert(1, "ending"),
        |cells| cells.insert(4, "fire"),
    ];
    for (index, change) in changes.into_iter().enumerate() {
        let row = |line: &str| {
            let mut cells = Vec::from_iter(line.split(','));
            cells.resize(9, "");
            change(&mut cells);
            cells.join(",") + "\n"
        };
        let changed = format!("{top}{}", String::from_iter(tics.lines().map(row)));
        assert_eq!(table::to_lmp(changed.as_bytes()).unwrap(), original, "change {index}");
    }
    let shifted = String::from_iter(text.lines().map(|line| format!(",{line}\n")));
    assert_eq!(table::to_lmp(format!("My run\n{shifted}").as_bytes()).unwrap(), original);
    assert_eq!(edited("tic,", "Commands,,\ntic,").unwrap(), small());
    assert_eq!(edited("ending,", ",").unwrap(), small());
    assert_eq!(edited("forward 1,side 1", "Forward,SIDE_1").unwrap(), small());
    assert_eq!(edited("50,-40,-2", "50.0,\"-40,0\",-2.0E+00").unwrap(), small());
}

#[test]
fn an_edited_table_sheds_its_old_checkpoints() {
    let text = table::from_lmp(&recorded(80, 1).to_lmp().unwrap()).unwrap();
    let bytes = table::to_lmp(text.replace("\n7,25,", "\n7,-25,").as_bytes()).unwrap();
    let recording = Recording::parse(&bytes).unwrap();
    assert_eq!(recording.script.get(7).unwrap()[0].unwrap().forward, -25);
    assert_eq!(played(&recording).divergence(), None);
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (from, to, complaint) in [
        ("0,50,", "\r\n\n0,-128,", "line 19 of the table: forward is \"-128\""),
        ("-2,fire", "2.5,fire", "line 17 of the table: turn is \"2.5\""),
        ("pause", "pause fire", "line 19 of the table: buttons"),
        ("weapon3", "weapon9", "line 18 of the table: buttons"),
        ("weapon3", "weapon3 weapon2", "line 18 of the table: buttons"),
        ("skill,2\n", "", "no \"skill\" row"),
        ("skill", "skil", "line 4 of the table: \"skil\""),
        ("buttons 1", "keys", "no column is headed \"buttons 1\""),
        ("buttons 1", "buttons 1,Turn 1", "several columns are headed \"turn 1\""),
        ("x80", "x80\nTotal,50", "\"Total\" is below the ending"),
        ("0,50,", "0,1.000,", "forward is \"1.000\""),
        ("x80", "80", "hexadecimal"),
        ("table,1", "table,3", "later ticlock"),
    ] {
        let error = edited(from, to).unwrap_err();
        assert!(error.contains(complaint), "{error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_demo_comes_back_byte_for_byte(
        version in prop::sample::select(vec![106, 109, 111]),
        header: [u8; 8],
        seats in prop::array::uniform3(0..3u8),
        body in prop::collection::vec(any::<u8>(), 0..400),
    ) {
        let bytes = [&[version][..], &header, &seats, &[16], &body].concat();
        let text = table::from_lmp(&bytes).unwrap();
        prop_assert_eq!(table::to_lmp(text.as_bytes()).unwrap(), bytes);
    }
}
