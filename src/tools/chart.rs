//! Small line charts.

use bevy::color::Srgba;
use bevy_egui::egui::{self, Color32, Ui};
use egui_plot::{AxisHints, Corner, Legend, Line, Plot, VLine};

use super::style::color;

/// One named line of a chart.
pub struct Curve {
    name: String,
    color: Color32,
    points: Vec<[f64; 2]>,
}

/// Samples `y` at each of `xs`, leaving out values that are not finite.
pub fn curve(name: impl Into<String>, tint: Srgba, xs: impl Iterator<Item = f32>, y: impl Fn(f32) -> f32) -> Curve {
    Curve {
        name: name.into(),
        color: color(tint),
        points: xs.map(|x| [x.into(), y(x).into()]).filter(|[_, y]: &[f64; 2]| y.is_finite()).collect(),
    }
}

/// Shows a chart of `curves`. `marks` are up to three vertical lines, each with its name and its x.
pub fn plot(ui: &mut Ui, title: &str, curves: Vec<Curve>, marks: &[(&str, f32)]) {
    ui.add(egui::Label::new(egui::RichText::new(title).size(12.0)).truncate());
    // The legend goes in the top corner that the first curve leaves free.
    let falls =
        curves.first().and_then(|curve| Some(curve.points.first()?[1] > curve.points.last()?[1])).unwrap_or(false);
    let legend = Legend::default()
        .position(if falls { Corner::RightTop } else { Corner::LeftTop })
        .text_style(egui::TextStyle::Small)
        .follow_insertion_order(true);
    let plot = Plot::new(ui.next_auto_id())
        .legend(legend)
        .include_y(0.0)
        .allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .grid_spacing(12.0..=200.0)
        .custom_x_axes(vec![AxisHints::new_x().label_spacing(18.0..=20.0)])
        .custom_y_axes(vec![AxisHints::new_y().label_spacing(12.0..=14.0).min_thickness(26.0)]);
    plot.show(ui, |plot| {
        for curve in curves {
            plot.line(Line::new(curve.name, curve.points).color(curve.color).width(2.0_f32));
        }
        for (&(name, x), shade) in marks.iter().zip([90, 140, 220]) {
            let line = VLine::new(name, x).color(Color32::from_gray(shade));
            plot.vline(line.style(egui_plot::LineStyle::dashed_loose()));
        }
    });
}
