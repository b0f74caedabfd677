//! From borders to linedefs and textured sidedefs.

use std::collections::BTreeMap;

use ticlock_fixed::{Fixed, Vec2};

use super::borders::Border;
use super::finish::{Finish, Selection};
use super::geometry::{cross, distance, to_vec2};
use super::{Area, AreaId, BuildError};
use crate::Name;
use crate::map::{Line, LineFlags, SectorId, Side, SideId};

pub(super) fn dress(
    borders: &[Border],
    areas: &[Area],
    finishes: &[(Selection, Finish)],
) -> Result<(Vec<Line>, Vec<Side>), BuildError> {
    let selects = |selection: Selection| borders.iter().any(|&b| selection.pick(b).is_some());
    if let Some((unused, _)) = finishes.iter().find(|(selection, _)| !selects(*selection)) {
        return Err(BuildError::NoSuchLine(unused.to_string()));
    }
    let (mut lines, mut sides, mut faces) = (Vec::new(), Vec::new(), Vec::new());
    for &border in borders {
        let picks = || finishes.iter().filter_map(|(lines, f)| Some((lines.pick(border)?, f)));
        let border = picks().next_back().map_or(border, |(turned, _)| turned);
        let mut add_side = |face: Border| {
            faces.push(face);
            sides.push(plain_side(face, areas));
            SideId::new(sides.len() - 1)
        };
        let mut line = Line {
            start: to_vec2(border.start),
            end: to_vec2(border.end),
            flags: if border.two_sided { LineFlags::TWO_SIDED } else { LineFlags::BLOCKS_ALL },
            special: 0,
            tag: 0,
            front: add_side(border),
            back: border.flipped().map(add_side),
        };
        for (wanted, finish) in picks() {
            // Textures go on the side that was asked for, even if the line has since been turned.
            let turned = wanted.start != border.start;
            swap_sides_if(turned, &mut line);
            finish.apply(&mut line, &mut sides);
            swap_sides_if(turned, &mut line);
        }
        lines.push(line);
    }
    align_textures(&faces, &mut sides, areas);
    Ok((lines, sides))
}

fn swap_sides_if(turned: bool, line: &mut Line) {
    if let (true, Some(back)) = (turned, &mut line.back) {
        std::mem::swap(&mut line.front, back);
    }
}

fn plain_side(face: Border, areas: &[Area]) -> Side {
    let beyond = &areas[face.back.unwrap_or(face.front).index()];
    let shown_if = |shown, texture: Option<Name>| match shown {
        true => texture.unwrap_or(beyond.walls),
        false => Name::NO_TEXTURE,
    };
    Side {
        offset: Vec2::ZERO,
        // Both are set even where the heights are level, because a sector may move.
        upper: shown_if(face.two_sided, beyond.upper),
        lower: shown_if(face.two_sided, beyond.lower),
        middle: shown_if(!face.two_sided, None),
        sector: sector_of(face.front, areas),
    }
}

fn sector_of(area: AreaId, areas: &[Area]) -> SectorId {
    SectorId::new(areas[..area.index()].iter().filter_map(Area::sector).count())
}

/// Carries a texture on from one side to the next wherever it continues in a straight line.
fn align_textures(faces: &[Border], sides: &mut [Side], areas: &[Area]) {
    let shown = |(&face, side)| shown_texture(face, side, areas);
    let textures: Vec<_> = faces.iter().zip(&*sides).map(shown).collect();
    let mut ending_at = BTreeMap::<_, Vec<Border>>::new();
    for (&face, &texture) in faces.iter().zip(&textures) {
        ending_at.entry((face.end, texture)).or_default().push(face);
    }
    for ((face, side), texture) in faces.iter().zip(sides).zip(textures) {
        let leads_in = |earlier: &&Border| {
            cross(face.start, face.end, earlier.start) == 0
                && (earlier.start < earlier.end) == (face.start < face.end)
        };
        let before =
            |later: &&Border| ending_at.get(&(later.start, texture))?.iter().find(leads_in);
        let first = std::iter::successors(Some(face), before).last().unwrap_or(face);
        side.offset.x += Fixed::from_int(distance(first.start, face.start));
    }
}

/// The texture that is most in view on a side before anything moves.
fn shown_texture(face: Border, side: &Side, areas: &[Area]) -> Name {
    let sector = |area: AreaId| areas[area.index()].sector();
    match (sector(face.front), face.back.and_then(sector)) {
        _ if !side.middle.is_no_texture() => side.middle,
        (Some(front), Some(back)) if back.ceiling < front.ceiling => side.upper,
        (Some(front), Some(back)) if back.floor > front.floor => side.lower,
        _ => Name::NO_TEXTURE,
    }
}
