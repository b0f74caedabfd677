//! A map seen from above, as SVG.

use std::fmt::{self, Write};

use ticlock_fixed::{BoundingBox, Vec2};

use super::{Line, Map};

const MARGIN: i32 = 64;
const LONGER_SIDE_PIXELS: i32 = 1200;

/// A drawing of a map's lines, to which paths and dots can be added. It displays as an SVG file.
#[derive(Clone, Debug)]
pub struct Plan {
    title: String,
    bounds: BoundingBox,
    shapes: String,
    legend: Vec<(&'static str, String)>,
}

/// The kinds of line, each with its colour and width, in the order in which they are drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stroke {
    Flat,
    CeilingChange,
    Step,
    Wall,
    Special,
}

impl Stroke {
    const STYLES: [(Self, &str, f32); 5] = [
        (Self::Flat, "#2c313a", 0.6),
        (Self::CeilingChange, "#55607a", 0.8),
        (Self::Step, "#9a7b55", 1.0),
        (Self::Wall, "#e6e6e6", 1.5),
        (Self::Special, "#4fc3f7", 1.8),
    ];

    fn of(line: &Line, map: &Map) -> Self {
        let sector = |side: super::SideId| &map[map[side].sector];
        match (sector(line.front), line.back.map(sector)) {
            _ if line.special != 0 => Self::Special,
            (_, None) => Self::Wall,
            (front, Some(back)) if front.floor != back.floor => Self::Step,
            (front, Some(back)) if front.ceiling != back.ceiling => Self::CeilingChange,
            _ => Self::Flat,
        }
    }
}

impl Plan {
    /// The walls, steps and special lines of `map`.
    pub fn of(map: &Map) -> Self {
        let bounds =
            BoundingBox::enclosing(map.lines.iter().flat_map(|line| [line.start, line.end]));
        let mut plan =
            Self { title: map.name.to_string(), bounds, shapes: String::new(), legend: Vec::new() };
        for (stroke, colour, width) in Stroke::STYLES {
            let lines = map.lines.iter().filter(|line| Stroke::of(line, map) == stroke);
            plan.stroke(
                &lines.map(|line| outline([line.start, line.end])).collect::<String>(),
                colour,
                width,
            );
        }
        plan
    }

    /// Draws a line through `points`. A `colour` is as CSS writes it.
    pub fn path(&mut self, points: impl IntoIterator<Item = Vec2>, colour: &'static str) {
        self.stroke(&outline(points), colour, 1.2);
    }

    /// Marks a point with a dot of this radius in map units, and a tooltip.
    pub fn dot(&mut self, at: Vec2, radius: i32, colour: &'static str, label: &str) {
        let (x, y, label) = (at.x.floor(), -at.y.floor(), escaped(label));
        _ = writeln!(
            self.shapes,
            r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}"><title>{label}</title></circle>"#
        );
    }

    /// Says under the drawing what a colour stands for.
    pub fn legend(&mut self, colour: &'static str, meaning: &str) {
        self.legend.push((colour, escaped(meaning)));
    }

    fn stroke(&mut self, outline: &str, colour: &str, pixels: f32) {
        let style = format!(
            r#"fill="none" stroke="{colour}" stroke-width="{}""#,
            pixels * self.units_per_pixel()
        );
        _ = writeln!(self.shapes, r#"<path {style} d="{outline}"/>"#);
    }

    /// The left, top, width and height of the drawing, in map units with south positive.
    fn frame(&self) -> [i32; 4] {
        let BoundingBox { top, bottom, left, right } = self.bounds;
        let side = |low: i32, high: i32| (high - low).max(0) + 2 * MARGIN;
        [
            left.floor() - MARGIN,
            -top.floor() - MARGIN,
            side(left.floor(), right.floor()),
            side(bottom.floor(), top.floor()),
        ]
    }

    fn units_per_pixel(&self) -> f32 {
        let [_, _, width, height] = self.frame();
        width.max(height) as f32 / LONGER_SIDE_PIXELS as f32
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const CAPTION_PIXELS: f32 = 36.0;
        let ([left, top, width, height], scale) =
            (self.frame().map(|units| units as f32), self.units_per_pixel());
        let (width, baseline) =
            (width.max(720.0 * scale), top + height + CAPTION_PIXELS / 2.0 * scale);
        let height = height + CAPTION_PIXELS * scale;
        let size = format!(r#"width="{:.0}" height="{:.0}""#, width / scale, height / scale);
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="{left} {top} {width} {height}">"#
        )?;
        writeln!(
            f,
            r##"<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="#14161a"/>"##
        )?;
        write!(f, "<g stroke-linecap=\"round\" stroke-linejoin=\"round\">\n{}</g>\n", self.shapes)?;
        let (x, font_size) = (left + 16.0 * scale, 15.0 * scale);
        write!(
            f,
            r##"<text x="{x}" y="{baseline}" font-family="sans-serif" font-size="{font_size}" fill="#e6e6e6">"##
        )?;
        write!(f, "{}", self.title)?;
        for (colour, meaning) in &self.legend {
            write!(f, r#"<tspan dx="{font_size}" fill="{colour}">● {meaning}</tspan>"#)?;
        }
        writeln!(f, "</text>\n</svg>")
    }
}

fn outline(points: impl IntoIterator<Item = Vec2>) -> String {
    let steps = points.into_iter().zip(std::iter::once('M').chain(std::iter::repeat('L')));
    steps.map(|(point, pen)| format!("{pen}{} {}", point.x.floor(), -point.y.floor())).collect()
}

fn escaped(text: &str) -> String {
    text.replace(char::is_control, "")
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
