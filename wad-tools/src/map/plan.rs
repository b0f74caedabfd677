//! A map seen from above, as SVG.

use std::fmt::{self, Write};

use ticlock_fixed::{BoundingBox, Fixed, Vec2};

use super::{Line, Map};
use crate::text::escape_xml;

const MARGIN: i32 = 64;
const LONGER_SIDE_PIXELS: f32 = 1200.0;
const NARROWEST_PIXELS: f32 = 720.0;
const CAPTION_PIXELS: f32 = 36.0;
const FONT_PIXELS: f32 = 15.0;
const NAMESPACE: &str = r#"xmlns="http://www.w3.org/2000/svg""#;
const BACKGROUND: &str = "#14161a";

/// A drawing of a map's lines, to which paths and marks can be added. It displays as an SVG file.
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
        let (title, bounds) = (map.name.to_string(), map.bounds());
        let mut plan = Self { title, bounds, shapes: String::new(), legend: Vec::new() };
        for (stroke, colour, width) in Stroke::STYLES {
            let lines = map.lines.iter().filter(|line| Stroke::of(line, map) == stroke);
            let outlines: String = lines.map(|line| outline([line.start, line.end])).collect();
            plan.stroke(&outlines, colour, width);
        }
        plan
    }

    /// Draws a line through `points`. A `colour` is as CSS writes it.
    pub fn path(&mut self, points: impl IntoIterator<Item = Vec2>, colour: &'static str) {
        self.stroke(&outline(points), colour, 2.0);
    }

    /// Marks a point with a dot of this radius in map units, and a tooltip.
    pub fn dot(&mut self, at: Vec2, radius: i32, colour: &'static str, label: &str) {
        let (x, y, label) = (at.x.floor(), -at.y.floor(), escape_xml(label));
        _ = writeln!(
            self.shapes,
            r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}"><title>{label}</title></circle>"#
        );
    }

    /// Marks a point with a cross, and a tooltip.
    pub fn cross(&mut self, at: Vec2, colour: &'static str, label: &str) {
        let (x, y, label) = (at.x.floor(), -at.y.floor(), escape_xml(label));
        let arm = 7.0 * self.units_per_pixel();
        let (side, pen) = (2.0 * arm, self.pen(colour, 4.0));
        let outline = format!("M{x} {y}m-{arm} -{arm}l{side} {side}m0 -{side}l-{side} {side}");
        _ = writeln!(self.shapes, r#"<path {pen} d="{outline}"><title>{label}</title></path>"#);
    }

    /// Says under the drawing what a colour stands for.
    pub fn legend(&mut self, colour: &'static str, meaning: &str) {
        self.legend.push((colour, escape_xml(meaning)));
    }

    /// One SVG file that has `plans` one below another.
    pub fn stacked(plans: impl IntoIterator<Item = Self>) -> String {
        let (mut body, mut width, mut height) = (String::new(), 0_f32, 0_f32);
        for plan in plans {
            _ = writeln!(body, "<g transform=\"translate(0 {height})\">\n{plan}</g>");
            let [across, down] = plan.size_in_pixels();
            (width, height) = (width.max(across), height + down);
        }
        let size = format!(r#"width="{width}" height="{height}""#);
        format!(
            "<svg {NAMESPACE} {size} viewBox=\"0 0 {width} {height}\">\n\
             <rect {size} fill=\"{BACKGROUND}\"/>\n{body}</svg>\n"
        )
    }

    fn stroke(&mut self, outline: &str, colour: &str, pixels: f32) {
        let pen = self.pen(colour, pixels);
        _ = writeln!(self.shapes, r#"<path {pen} d="{outline}"/>"#);
    }

    fn pen(&self, colour: &str, pixels: f32) -> String {
        let width = pixels * self.units_per_pixel();
        format!(r#"fill="none" stroke="{colour}" stroke-width="{width}""#)
    }

    /// The left, top, width and height of the drawing, in map units with south positive.
    fn frame(&self) -> [f32; 4] {
        let BoundingBox { top, bottom, left, right } = self.bounds;
        let [top, bottom, left, right] = [top, bottom, left, right].map(Fixed::floor);
        let side = |low: i32, high: i32| (high - low).max(0) + 2 * MARGIN;
        [left - MARGIN, -top - MARGIN, side(left, right), side(bottom, top)]
            .map(|units| units as f32)
    }

    fn units_per_pixel(&self) -> f32 {
        let [_, _, width, height] = self.frame();
        width.max(height) / LONGER_SIDE_PIXELS
    }

    /// With the caption, whose width can only be guessed without the font.
    fn size_in_pixels(&self) -> [f32; 2] {
        let [_, _, width, height] = self.frame().map(|units| units / self.units_per_pixel());
        let texts = self.legend.iter().map(|(_, meaning)| meaning).chain([&self.title]);
        let letters: usize = texts.map(|text| text.chars().count() + 4).sum();
        let caption = letters as f32 * 0.6 * FONT_PIXELS;
        [width.max(caption).max(NARROWEST_PIXELS), height + CAPTION_PIXELS].map(f32::round)
    }

    fn write_caption(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([left, top, _, height], scale) = (self.frame(), self.units_per_pixel());
        let (x, y) = (left + 16.0 * scale, top + height + CAPTION_PIXELS / 2.0 * scale);
        let size = FONT_PIXELS * scale;
        let font = format!(r##"font-family="sans-serif" font-size="{size}" fill="#e6e6e6""##);
        write!(f, r#"<text x="{x}" y="{y}" {font}>{}"#, self.title)?;
        for (colour, meaning) in &self.legend {
            write!(f, r#"<tspan dx="{size}" fill="{colour}">● {meaning}</tspan>"#)?;
        }
        writeln!(f, "</text>")
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([left, top, ..], [across, down]) = (self.frame(), self.size_in_pixels());
        let [width, height] = [across, down].map(|pixels| pixels * self.units_per_pixel());
        let view = format!("{left} {top} {width} {height}");
        writeln!(f, r#"<svg {NAMESPACE} width="{across}" height="{down}" viewBox="{view}">"#)?;
        let area = format!(r#"x="{left}" y="{top}" width="{width}" height="{height}""#);
        writeln!(f, r#"<rect {area} fill="{BACKGROUND}"/>"#)?;
        writeln!(f, "<g stroke-linecap=\"round\" stroke-linejoin=\"round\">\n{}</g>", self.shapes)?;
        self.write_caption(f)?;
        writeln!(f, "</svg>")
    }
}

fn outline(points: impl IntoIterator<Item = Vec2>) -> String {
    let steps = points.into_iter().zip(std::iter::once('M').chain(std::iter::repeat('L')));
    steps.map(|(point, pen)| format!("{pen}{} {}", point.x.floor(), -point.y.floor())).collect()
}
