// Draws a stroke, its glow and a fill from the distance to a figure. Lengths are metres.

#import bevy_sprite::mesh2d_functions::mesh2d_position_world_to_clip

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var distances: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var distances_sampler: sampler;

// As in atlas.rs: the distance, in a glyph's units, that a channel's range stands for.
const SPAN: f32 = 0.6;

struct Vertex {
    // The place, and the side of a block in pixels.
    @location(0) position: vec3<f32>,
    @location(1) local: vec2<f32>,
    @location(2) light: vec4<f32>,
    @location(3) figure: vec4<f32>,
    @location(4) pen: vec4<f32>,
}

struct Point {
    @builtin(position) clip: vec4<f32>,
    // A glyph's place in the atlas in texels, or the way from a capsule's middle.
    @location(0) local: vec2<f32>,
    // Colour, and cover.
    @location(1) @interpolate(flat) light: vec4<f32>,
    // Half length, radius, glyph scale, pixel.
    @location(2) @interpolate(flat) figure: vec4<f32>,
    // Weight, glow, glow strength, fill.
    @location(3) @interpolate(flat) pen: vec4<f32>,
    @location(4) @interpolate(flat) block: f32,
}

@vertex
fn vertex(in: Vertex) -> Point {
    return Point(mesh2d_position_world_to_clip(vec4(in.position.xy, 0.0, 1.0)), in.local, in.light, in.figure, in.pen, max(in.position.z, 1.0));
}

@fragment
fn fragment(in: Point) -> @location(0) vec4<f32> {
    // Every pixel of a block is drawn as its middle is.
    let to_middle: vec2<f32> = (floor(in.clip.xy / in.block) + 0.5) * in.block - in.clip.xy;
    let local: vec2<f32> = in.local + dpdx(in.local) * to_middle.x + dpdy(in.local) * to_middle.y;
    var to_edge: f32 = length(vec2(max(abs(local.x) - in.figure.x, 0.0), local.y)) - in.figure.y;
    var to_stroke: f32 = abs(to_edge);
    if in.figure.z > 0.0 {
        let texel: vec2<f32> = textureSampleLevel(distances, distances_sampler, local / vec2<f32>(textureDimensions(distances)), 0.0).rg;
        to_stroke = texel.r * SPAN * in.figure.z;
        to_edge = (texel.g - 0.5) * SPAN * in.figure.z;
    }
    let pixel: f32 = in.figure.w;
    let beyond: f32 = to_stroke - in.pen.x;
    // A stroke thinner than a pixel is drawn fainter, not thinner.
    let stroke: f32 = saturate(0.5 - beyond / pixel) * saturate(2.0 * in.pen.x / pixel);
    let near: f32 = saturate(1.0 - beyond / in.pen.y);
    let glow: f32 = near * near * near * in.pen.z;
    let inside: f32 = saturate(0.5 - to_edge / pixel);
    let light: vec3<f32> = in.light.rgb * (max(stroke, glow) + inside * in.pen.w);
    return vec4(light, in.light.a * max(inside, stroke));
}
