//! `UMAPINFO`: a map set's order of levels, with their names, stories and bosses.

mod actors;
mod presentation;
mod tokens;

use std::collections::BTreeMap;

use ticlock_wad_tools::text::to_utf8;
use ticlock_wad_tools::{MapName, Name, WadStack};

use crate::tables::KindId;
pub use presentation::Episode;
use tokens::{Token, Tokens};

/// A hundred times the largest real lump.
const MAX_BYTES: usize = 4 << 20;
const MAX_LUMPS: usize = 64;
const MAX_WARNINGS: usize = 100;
const MAX_BOSS_ACTIONS: usize = 256;

/// What the loaded WADs' `UMAPINFO` lumps say.
#[derive(Clone, Debug, Default)]
#[doc(alias = "UMAPINFO")]
pub struct MapInfo {
    entries: BTreeMap<MapName, MapEntry>,
    warnings: Vec<String>,
}

/// What `UMAPINFO` says of one level. Whatever it leaves out is as usual.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MapEntry {
    /// Where its exit leads.
    pub next: Option<MapName>,
    /// Where its secret exit leads.
    pub next_secret: Option<MapName>,
    /// Its par time.
    pub par_seconds: Option<i32>,
    /// Its sky's texture.
    pub sky: Option<Name>,
    /// What follows its tally.
    pub story: Option<Story>,
    /// What follows its tally after the secret exit.
    pub secret_story: Option<Story>,
    /// Whether and how the game ends with it.
    pub ending: Option<Ending>,
    /// Whether the ending comes without a tally.
    pub skips_tally: bool,
    /// What its bosses' deaths do, in place of the usual.
    pub boss_actions: Option<Vec<BossAction>>,
    /// The keys that only affect how it is shown, such as `levelname` and `music`, in lower case and
    /// in order. The word `clear` is an empty list.
    pub(crate) presentation: Vec<(String, Vec<String>)>,
}

/// A page of story that `UMAPINFO` sets.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Story {
    /// None, even where the game has one.
    Cleared,
    /// This text.
    Text(String),
}

/// Whether and how a level ends the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// It does not, even where it usually would.
    Cleared,
    /// As its episode usually ends.
    Usual,
    /// With this picture.
    Picture(Name),
    /// With the third episode's scrolling picture.
    Bunny,
    /// With the parade of monsters.
    Cast,
}

/// A line's effect that the death of the last of a kind of thing sets off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BossAction {
    /// The kind.
    pub boss: KindId,
    /// The line's type.
    pub special: u16,
    /// The line's tag.
    pub tag: u16,
}

impl MapInfo {
    /// Reads every lump in load order. A later entry replaces an earlier one for its level.
    pub(crate) fn load(wads: &WadStack) -> Self {
        let mut info = Self::default();
        let lumps =
            wads.files().iter().flat_map(|wad| wad.lumps().iter().map(move |&it| (wad, it)));
        for (wad, lump) in lumps.filter(|(_, it)| it.name == Name::new("UMAPINFO")).take(MAX_LUMPS)
        {
            let file = format!("UMAPINFO in {}", wad.name());
            match wad.read_lump(lump) {
                Ok(bytes) => info.add(&file, &bytes),
                Err(error) => info.warn(format!("{file} was skipped: {error}")),
            }
        }
        info
    }

    /// Reads one lump, as far as it makes sense. `file` names it in warnings.
    pub fn add(&mut self, file: &str, lump: &[u8]) {
        if lump.len() > MAX_BYTES {
            return self.warn(format!("{file} was skipped, as it is over {} MiB", MAX_BYTES >> 20));
        }
        let text = String::from_utf8_lossy(&to_utf8(lump)).into_owned();
        let mut tokens = Tokens::new(&text);
        while tokens.peek().is_some() {
            if let Err(problem) = self.read_entry(file, &mut tokens) {
                return self.warn(format!(
                    "{file}, line {}: {problem}; the rest was skipped",
                    tokens.line
                ));
            }
        }
    }

    /// What is said of a level.
    pub fn entry(&self, map: MapName) -> Option<&MapEntry> {
        self.entries.get(&map)
    }

    /// Every entry, in order of level.
    pub fn entries(&self) -> impl Iterator<Item = (MapName, &MapEntry)> {
        self.entries.iter().map(|(&map, entry)| (map, entry))
    }

    /// What was wrong in the lumps.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    fn warn(&mut self, warning: String) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(warning);
        }
    }

    fn read_entry(&mut self, file: &str, tokens: &mut Tokens) -> Result<(), String> {
        if !tokens.next().is_some_and(|token| token.is_word("map")) {
            return Err("expected \"map\"".into());
        }
        let map = map_name(tokens.value()?.text())?;
        tokens.expect('{')?;
        let mut entry = MapEntry::default();
        while !tokens.skip('}') {
            let key = tokens.value()?.text().to_ascii_lowercase();
            tokens.expect('=')?;
            let mut values = vec![tokens.value()?];
            while tokens.skip(',') {
                values.push(tokens.value()?);
            }
            if let Err(problem) = entry.set(key, &values) {
                self.warn(format!("{file}, line {}: skipped, as {problem}", tokens.line));
            }
        }
        self.entries.insert(map, entry);
        Ok(())
    }
}

impl MapEntry {
    /// Whether the game ends with this level.
    pub fn ends_game(&self) -> bool {
        self.ending.is_some_and(|ending| ending != Ending::Cleared)
    }

    fn set(&mut self, key: String, values: &[Token]) -> Result<(), String> {
        let (first, is_clear) = (values[0].text(), values[0].is_word("clear"));
        let texts = || values.iter().filter(|_| !is_clear).map(|value| value.text().to_owned());
        let story = || {
            Some(if is_clear {
                Story::Cleared
            } else {
                Story::Text(Vec::from_iter(texts()).join("\n"))
            })
        };
        let is_true = values[0].is_word("true");
        let ending = |ending| Some(if is_true { ending } else { Ending::Cleared });
        match key.as_str() {
            "next" => self.next = Some(map_name(first)?),
            "nextsecret" => self.next_secret = Some(map_name(first)?),
            "partime" => self.par_seconds = Some(number(first)?).filter(|&par| par != 0),
            "skytexture" => self.sky = Some(Name::new(first)),
            "intertext" => self.story = story(),
            "intertextsecret" => self.secret_story = story(),
            "endgame" => self.ending = ending(Ending::Usual),
            "endbunny" => self.ending = ending(Ending::Bunny),
            "endcast" => self.ending = ending(Ending::Cast),
            "endpic" => self.ending = Some(Ending::Picture(Name::new(first))),
            "nointermission" => self.skips_tally = is_true,
            "bossaction" if is_clear => self.boss_actions = Some(Vec::new()),
            "bossaction" => {
                let (action, actions) =
                    (boss_action(values)?, self.boss_actions.get_or_insert_default());
                if actions.len() >= MAX_BOSS_ACTIONS {
                    return Err(format!("a level may have only {MAX_BOSS_ACTIONS} boss actions"));
                }
                actions.push(action);
            }
            _ => self.presentation.push((key, texts().collect())),
        }
        Ok(())
    }
}

fn map_name(text: &str) -> Result<MapName, String> {
    text.parse().map_err(|_| format!("{text:?} is not a level's name, such as MAP01 or E1M1"))
}

fn number<T: std::str::FromStr>(text: &str) -> Result<T, String> {
    text.parse().map_err(|_| format!("{text:?} is not a whole number in range"))
}

fn boss_action(values: &[Token]) -> Result<BossAction, String> {
    const EXITS: [u16; 4] = [11, 51, 52, 124];
    let [boss, special, tag] = values else {
        return Err("a boss action is a thing, a line type and a tag".into());
    };
    let boss = actors::named(boss.text())
        .ok_or_else(|| format!("no thing is called {:?}", boss.text()))?;
    let (special, tag) = (number(special.text())?, number(tag.text())?);
    if tag == 0 && !EXITS.contains(&special) {
        return Err("only an exit may have tag 0".into());
    }
    Ok(BossAction { boss, special, tag })
}
