//! The line that starts a section.

use super::fields::{LineError, row};
use super::{Patches, numbers};
use crate::Dialect;
use crate::tables::{Ammo, KindId, StateId, Weapon};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Section {
    /// Before the first header, or after a blank line.
    Outside,
    /// Under a header that Chocolate Doom does not know, and that changes nothing here.
    Unknown,
    /// Under a header that it knows, and whose lines change nothing here.
    Skipped,
    /// After the texts of a `Text` section.
    AfterText,
    Thing(KindId),
    Frame(StateId),
    Pointer(StateId),
    Weapon(Weapon),
    Ammo(Ammo),
    Misc,
    Cheat,
    Strings,
    CodePointers,
    /// BEX `[SPRITES]`, `[SOUNDS]` and `[MUSIC]`: old names, or numbers, and new names.
    Renames(Renamed),
    Pars,
    Helper,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Renamed {
    Sprites,
    Sounds,
    Music,
}

impl Section {
    /// BEX's sections run past blank lines, up to the next header.
    pub fn is_bex(self) -> bool {
        matches!(
            self,
            Self::Strings | Self::CodePointers | Self::Renames(_) | Self::Pars | Self::Helper
        )
    }
}

pub(super) enum Header {
    Of(Section),
    /// The lengths of the old text and the new.
    Text(usize, usize),
    /// One that starts a section, but cannot be obeyed.
    Flawed(Section, LineError),
}

impl Header {
    /// `None` if `line` is no header. Extended tables grow to hold the row that it names.
    pub fn parse(line: &str, dialect: Dialect, patches: &mut Patches) -> Option<Self> {
        let lower = line.to_ascii_lowercase();
        let words: Vec<_> =
            lower.split([' ', '\t', '(', ')']).filter(|word| !word.is_empty()).collect();
        let is_first_release = dialect == Dialect::FirstRelease;
        let number = |place: usize| numbers::index(words.get(place)?, dialect);
        let length = |place| usize::try_from(number(place)?).ok();
        let section = match *words.first()? {
            "thing" => number(1).map(|number| patches.kind(number).map(Section::Thing)),

            "frame" => number(1).map(|number| patches.state(number).map(Section::Frame)),
            "pointer" => (number(3).filter(|_| is_first_release || line.contains('(')))
                .map(|number| patches.state(number).map(Section::Pointer)),
            "weapon" => number(1)
                .map(|number| row("weapon", number, Weapon::from_number).map(Section::Weapon)),
            "ammo" => {
                number(1).map(|number| row("ammo", number, Ammo::from_number).map(Section::Ammo))
            }
            "text" => match length(1).zip(length(2)) {
                Some((old, new)) if !is_first_release || words.len() == 3 => {
                    return Some(Self::Text(old, new));
                }
                _ => None,
            },
            "misc" => Some(Ok(Section::Misc)),
            "cheat" => Some(Ok(Section::Cheat)),
            "sound" => Some(Ok(Section::Skipped)),
            "[strings]" => Some(Ok(Section::Strings)),
            "[codeptr]" => Some(Ok(Section::CodePointers)),
            "[sprites]" => Some(Ok(Section::Renames(Renamed::Sprites))),
            "[sounds]" => Some(Ok(Section::Renames(Renamed::Sounds))),
            "[music]" => Some(Ok(Section::Renames(Renamed::Music))),
            "[pars]" if patches.is_extended => Some(Ok(Section::Pars)),
            "[helper]" if patches.is_extended => Some(Ok(Section::Helper)),
            // Doom's own par times are kept, because the tally's length depends on them.
            "sprite" | "[pars]" => Some(Ok(Section::Unknown)),
            "[helper]" => {
                let problem = format!("skipped {line:?}, which needs --game-version mbf or later");
                return Some(Self::Flawed(Section::Unknown, LineError::Skipped(problem)));
            }
            "include" => {
                let problem = format!("{line:?} is not supported; name each patch with --deh");
                return Some(Self::Flawed(Section::Unknown, LineError::Skipped(problem)));
            }
            _ => return None,
        };
        Some(match section {
            Some(Ok(section)) => Self::Of(section),
            Some(Err(error)) => Self::Flawed(Section::Skipped, error),
            None if is_first_release => return None,
            None => Self::Flawed(
                Section::Skipped,
                LineError::Skipped(format!(
                    "skipped from {line:?} to the next blank line, as that header lacks its number"
                )),
            ),
        })
    }
}
