//! Where files are found.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use ticlock_wad_tools::{Environment, Platform, SearchPath};

struct Disk(TempDir);

impl Disk {
    fn with(files: &[&str]) -> Self {
        let disk = Self(TempDir::new().unwrap());
        files.iter().for_each(|file| disk.write(file, ""));
        disk
    }

    fn write(&self, file: &str, text: &str) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), text).unwrap();
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    fn environment(&self, platform: Platform) -> Environment {
        Environment::new(platform, self.path("here"))
            .with("HOME", self.path("home"))
            .with("XDG_DATA_DIRS", self.path("share"))
    }
}

/// The same file, even on a disk that ignores letter case.
fn assert_same(found: Option<PathBuf>, expected: &Path) {
    assert_eq!(found.unwrap().canonicalize().unwrap(), expected.canonicalize().unwrap());
}

#[test]
fn the_first_place_with_any_iwad_wins_and_then_the_best_known_name() {
    let in_order = [
        "here/Doom2.WAD",
        "here/freedm.wad",
        "program/TNT.WAD",
        "dir/doom.wad",
        "listed/doom1.wad",
        "named/freedoom2.wad",
        "home/.local/share/games/doom/doom2.wad",
        "share/games/doom/doom2.wad",
        "share/doom/doom2.wad",
        "home/.steam/root/steamapps/common/Doom 2/base/DOOM2.WAD",
    ];
    let disk = Disk::with(&in_order);
    let listed = std::env::join_paths([disk.path("listed"), disk.path("named/freedoom2.wad")]);
    let mut environment = (disk.environment(Platform::Unix))
        .with("DOOMWADDIR", disk.path("dir"))
        .with("DOOMWADPATH", listed.unwrap());
    environment.program_dir = Some(disk.path("program"));
    let search = SearchPath::new(&environment);
    for file in in_order {
        assert_same(search.find_iwad(), &disk.path(file));
        fs::remove_file(disk.path(file)).unwrap();
    }
    assert_eq!(search.find_iwad(), None);
}

#[test]
fn only_bare_names_are_searched_for() {
    let disk = Disk::with(&["share/doom/MAPS.WAD", "here/mods/Other.wad"]);
    let search = SearchPath::new(&disk.environment(Platform::Unix));
    assert_same(search.find_wad("maps").ok(), &disk.path("share/doom/MAPS.WAD"));
    assert_same(search.find("mods/other.wad").ok(), &disk.path("here/mods/Other.wad"));
    let error = |name| search.find_wad(name).unwrap_err().to_string();
    assert_eq!(error("./maps.wad"), "cannot find ./maps.wad; check the path");
    assert!(error("absent").starts_with("cannot find absent; give its full path"));
}

#[test]
fn steams_other_libraries_are_searched_on_every_platform() {
    let iwad = "games/steamapps/common/Ultimate Doom/base/tnt/TNT.WAD";
    for (platform, steam) in [
        (Platform::Unix, "home/.steam/root"),
        (Platform::MacOs, "home/Library/Application Support/Steam"),
        (Platform::Windows, "programs/Steam"),
    ] {
        let disk = Disk::with(&[iwad]);
        let list = format!("\"1\"\n{{\n\t\"path\"\t\t{:?}\n}}", disk.path("games"));
        disk.write(&format!("{steam}/steamapps/libraryfolders.vdf"), &list);
        let environment =
            disk.environment(platform).with("PROGRAMFILES(X86)", disk.path("programs"));
        assert_same(SearchPath::new(&environment).find_iwad(), &disk.path(iwad));
    }
}

#[test]
fn flatpak_snap_and_gog_installations_are_searched() {
    for (platform, game) in [
        (
            Platform::Unix,
            "home/.var/app/com.valvesoftware.Steam/.local/share/Steam/steamapps/common/Doom 2/base",
        ),
        (Platform::Unix, "home/snap/steam/common/.local/share/Steam/steamapps/common/Doom 2/base"),
        (Platform::Unix, "home/.local/share/Steam/steamapps/common/Ultimate Doom/base/doom2"),
        (Platform::Unix, "home/Games/Heroic/DOOM + DOOM II/dosdoom/base/doom2"),
        (Platform::Windows, "programs/GOG Galaxy/Games/DOOM + DOOM II/dosdoom/base/doom2"),
        (Platform::Windows, "programs/GOG Galaxy/Games/DOOM 2/doom2"),
    ] {
        let iwad = format!("{game}/DOOM2.WAD");
        let altered =
            format!("{}/doom2.wad", game.split_once("/dosdoom").unwrap_or(("other", "")).0);
        let disk = Disk::with(&[&iwad, &altered]);
        let environment =
            disk.environment(platform).with("ProgramFiles(x86)", disk.path("programs"));
        assert_same(SearchPath::new(&environment).find_iwad(), &disk.path(&iwad));
    }
}
