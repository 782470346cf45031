//! Lines by wave, one for each cohort. Names stay out of the SVG, in a legend that the page escapes.

use maud::{Markup, PreEscaped, html};
use plotters::{
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

use super::cohort::{Cohort, WaveSummary};
use crate::{balance::capitalised, lab::runs::outcome::WaveLine};

/// Each line has a colour and a mark of its own.
const LINE_STYLES: [(RGBColor, &str); 8] = [
    (RGBColor(0, 114, 178), "●"),
    (RGBColor(213, 94, 0), "▲"),
    (RGBColor(0, 158, 115), "■"),
    (RGBColor(204, 121, 167), "◆"),
    (RGBColor(230, 159, 0), "▼"),
    (RGBColor(86, 180, 233), "✚"),
    (RGBColor(60, 60, 60), "✖"),
    (RGBColor(120, 94, 240), "★"),
];

/// Charts the share of runs that are alive after each wave.
pub fn survival(cohorts: &[Cohort]) -> Markup {
    lines("Survival by wave, % alive after it", cohorts, 100.0, |wave| 100.0 * wave.survival)
}

/// Charts the mean points gained in each wave.
pub fn points(cohorts: &[Cohort]) -> Markup {
    lines("Points earned by wave", cohorts, 1.0, |wave| wave.mean(WaveLine::gained))
}

/// Charts `value` by wave for each cohort, with a legend. The vertical axis reaches at least `least_top`.
fn lines(title: &str, cohorts: &[Cohort], least_top: f64, value: fn(&WaveSummary) -> f64) -> Markup {
    let line = |cohort: &Cohort| -> Vec<(i32, f64)> {
        let fought = (1..).zip(cohort.waves()).filter(|(_, wave)| !wave.fights.is_empty());
        fought.map(|(number, wave)| (number, value(&wave))).filter(|point| point.1.is_finite()).collect()
    };
    let shown: Vec<_> =
        cohorts.iter().map(|cohort| (cohort, line(cohort))).filter(|(_, line)| !line.is_empty()).collect();
    let lines: Vec<&[(i32, f64)]> = shown.iter().take(LINE_STYLES.len()).map(|(_, line)| &line[..]).collect();
    let Some(((first, _), svg)) = shown.first().zip(draw(&lines, least_top).ok()) else { return html! {} };
    let planets = (1..).zip(&first.balance.waves).filter(|(_, draws)| draws.wave == 1);
    let planets: Vec<String> =
        planets.map(|(number, draws)| format!("{} from {number}", first.balance.planet(draws.planet))).collect();
    html! {
        figure {
            figcaption { (title) }
            .chart role="img" aria-label=(title) { (PreEscaped(svg)) }
            ul.legend {
                @for ((cohort, _), (RGBColor(red, green, blue), mark)) in shown.iter().zip(LINE_STYLES) {
                    li { span style={ "color:rgb(" (red) "," (green) "," (blue) ")" } { (mark) } " " (capitalised(&cohort.name)) }
                }
            }
            p.note {
                "Waves count through the run: " (planets.join(", ")) "."
                @if shown.len() > LINE_STYLES.len() { " The other " (shown.len() - LINE_STYLES.len()) " are in their tables below." }
            }
        }
    }
}

/// Draws the lines as SVG.
fn draw(lines: &[&[(i32, f64)]], least_top: f64) -> Result<String, Box<dyn std::error::Error>> {
    let points = lines.iter().copied().flatten();
    let (last, top) = points.fold((2, least_top), |(last, top), point| (point.0.max(last), point.1.max(top)));
    let mut svg = String::new();
    {
        let area = SVGBackend::with_string(&mut svg, (520, 290)).into_drawing_area();
        let mut chart = ChartBuilder::on(&area)
            .margin(10)
            .x_label_area_size(28)
            .y_label_area_size(48)
            .build_cartesian_2d(1..last, 0.0..top * 1.02)?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(RGBColor(228, 231, 238))
            .axis_style(RGBColor(150, 155, 170))
            .label_style(("sans-serif", 18))
            .x_labels(11)
            .y_labels(6)
            .y_label_formatter(&|value| crate::balance::brief(*value as f32))
            .draw()?;
        for (line, (color, mark)) in lines.iter().zip(LINE_STYLES) {
            chart.draw_series(LineSeries::new(line.iter().copied(), color.stroke_width(2)))?;
            let style = ("sans-serif", 14).into_font().color(&color).pos(Pos::new(HPos::Center, VPos::Center));
            chart.draw_series(line.iter().map(|&point| Text::new(mark, point, style.clone())))?;
        }
    }
    Ok(svg)
}
