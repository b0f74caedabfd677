//! `docs/your-own-game.md`, and the example that it builds.

/// For its own sync test.
#[allow(dead_code, reason = "only its test runs here")]
#[path = "../examples/paint.rs"]
mod paint;

#[test]
fn the_guides_code_is_the_whole_example() {
    let read = |path| {
        let text = std::fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR")));
        text.unwrap().replace("\r\n", "\n")
    };
    let guide = read("../docs/your-own-game.md");
    let blocks = guide.split("```").filter_map(|block| block.strip_prefix("rust\n"));
    let code = Vec::from_iter(blocks).join("\n");
    assert!(
        code == read("examples/paint.rs"),
        "copy the changes to examples/paint.rs into the guide"
    );
}
