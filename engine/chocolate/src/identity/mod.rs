//! How their programs tell whether two players have loaded the same game.

mod directory;
mod edition;
mod tables;

pub use edition::Edition;
use sha1::{Digest, Sha1};
use ticlock_sim::{Content, Patches};
use ticlock_wad_tools::{Name, WadError, WadStack};

/// A SHA-1.
type Sum = [u8; 20];

/// What a client says of its files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    /// The kind of IWAD.
    pub(crate) edition: Edition,
    /// The checksums.
    pub(crate) checksums: Checksums,
    /// The WADs' names, for messages.
    pub(crate) names: String,
    /// Every sum that the same WADs can have.
    wad_sums: Vec<Sum>,
    /// The sums of the tables whose meaning is known. The first that fits counts.
    table_sums: Vec<(Sum, PatchMatch)>,
}

/// How another player's tables compare with ours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum PatchMatch {
    Alike,
    /// They have no patch but the IWAD's own.
    Missing,
    /// They have all but what is in BEX's notation.
    WithoutBex,
}

impl Identity {
    /// `patched` is whether any patch was loaded, even one that changed nothing.
    pub fn of(content: &Content, patched: bool) -> Result<Self, WadError> {
        let (wads, ours) = (content.wads(), content.patches().tables());
        let wad_sums = directory::sums(wads)?;
        let checksums = Checksums {
            wads: wad_sums[0],
            tables: tables::sum(ours, patched),
            freedoom: wads.contains(Name::new("FREEDOOM")),
        };
        let mut table_sums = vec![
            (checksums.tables, PatchMatch::Alike),
            // A patch that only changes texts plays like none.
            (tables::sum(ours, !patched), PatchMatch::Alike),
            (tables::sum(Patches::default().tables(), false), PatchMatch::Missing),
            (tables::sum(iwad_patch(wads)?.tables(), true), PatchMatch::Missing),
        ];
        let misread = tables::without_bex(ours);
        table_sums.extend(misread.map(|it| (tables::sum(&it, true), PatchMatch::WithoutBex)));
        let names = wads.files().iter().filter_map(|wad| wad.name().rsplit(['/', '\\']).next());
        let names = Vec::from_iter(names);
        let edition = Edition::of_file(wads.iwad_kind(), names[0]);
        Ok(Self { edition, checksums, names: names.join(" "), wad_sums, table_sums })
    }

    /// Whether they have our WADs in our order, whether by `-file` or by `-merge`.
    pub(crate) fn has_wads_of(&self, theirs: &Checksums) -> bool {
        self.wad_sums.contains(&theirs.wads)
    }

    fn patch_match(&self, theirs: &Checksums) -> Option<PatchMatch> {
        self.table_sums.iter().find(|(sum, _)| *sum == theirs.tables).map(|&(_, it)| it)
    }

    /// What to say of `who`, unless their patches play like ours.
    pub(crate) fn patch_warning(&self, who: &str, theirs: &Checksums) -> Option<String> {
        let fault = match self.patch_match(theirs) {
            Some(PatchMatch::Alike) => return None,
            Some(PatchMatch::Missing) => {
                "has not loaded the patches, so the game may desync. Chocolate Doom needs -dehlump for a PWAD's own, and can miss it even so under -merge; the lump as a file, with -deh, always loads"
            }
            Some(PatchMatch::WithoutBex) => {
                "has the patches, but Chocolate Doom skips BEX [CODEPTR] sections and flags given by name. The game desyncs if a thing that they change is in play; Crispy Doom reads them"
            }
            None => {
                "has another DeHackEd checksum. Crispy Doom's always differs; otherwise load the same patches, or the game may desync"
            }
        };
        Some(format!("{who} {fault}."))
    }

    /// Our checksums, but with `theirs` wherever those mean the same, so that their program does
    /// not warn of a difference that is none.
    pub(crate) fn checksums_for(&self, theirs: &Checksums) -> Checksums {
        let mut ours = self.checksums;
        if self.has_wads_of(theirs) {
            ours.wads = theirs.wads;
        }
        if self.patch_match(theirs) == Some(PatchMatch::Alike) {
            ours.tables = theirs.tables;
        }
        ours
    }
}

fn iwad_patch(wads: &WadStack) -> Result<Patches, WadError> {
    let (iwad, mut patches) = (&wads.files()[0], Patches::default());
    for &lump in iwad.lumps().iter().filter(|lump| lump.name == Name::new("DEHACKED")) {
        // One that cannot be read can only leave a warning less exact.
        _ = patches.apply(iwad.name(), &iwad.read_lump(lump)?);
    }
    Ok(patches)
}

/// The checksums of a game's files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Checksums {
    /// SHA-1 of the WADs' directories, not of their contents.
    pub wads: Sum,
    /// SHA-1 of the tables that DeHackEd can change.
    pub tables: Sum,
    /// Whether the IWAD is one of Freedoom's.
    pub freedoom: bool,
}

fn feed(hasher: &mut Sha1, numbers: &[i32]) {
    numbers.iter().for_each(|number| hasher.update(number.to_be_bytes()));
}

#[cfg(test)]
mod tests {
    use ticlock_wad_tools::builtin;

    use super::*;

    const TEXT: &str = "[STRINGS]\nGOTCLIP = Bullets.\n";
    const THING: &str = "Thing 12\nHit points = 5\n\n";
    const ACTION: &str = "[CODEPTR]\nFRAME 731 = Look\n";

    fn patched_with(patch: &str) -> Identity {
        let mut patches = Patches::default();
        if !patch.is_empty() {
            patches.apply("test.bex", patch.as_bytes()).unwrap();
        }
        let content = Content::new(WadStack::new(builtin::iwad(), []), patches).unwrap();
        Identity::of(&content, !patch.is_empty()).unwrap()
    }

    #[test]
    fn a_patch_warning_names_its_cause_and_is_not_given_for_texts() {
        let [none, text, thing, both] =
            ["", TEXT, THING, &format!("{THING}{ACTION}")].map(patched_with);
        let warning = |ours: &Identity, theirs: &Identity| {
            ours.patch_warning("Ada", &theirs.checksums).unwrap_or_default()
        };
        assert_ne!(text.checksums, none.checksums);
        assert_eq!([warning(&text, &none), warning(&none, &text), warning(&both, &both)], [""; 3]);
        assert_eq!(text.checksums_for(&none.checksums), none.checksums);
        assert!(warning(&thing, &none).contains("needs -dehlump"));
        assert!(warning(&both, &thing).contains("skips BEX [CODEPTR]"));
        let [named, cleared] = ["SOLID+SHOOTABLE", "0"]
            .map(|bits| patched_with(&format!("Thing 12\nBits = {bits}\n")));
        assert!(warning(&named, &cleared).contains("flags given by name"));
        assert!(warning(&none, &thing).contains("another DeHackEd checksum"));
        assert_eq!(thing.checksums_for(&none.checksums), thing.checksums);
    }
}
