# Turns what scripts/bench has measured into the tables of docs/performance.md.
def to($steps): . * $steps | round / $steps;
def ms: "\(if . < 1 then to(1000) else to(100) end) ms";
def tick: .tick_ms.median;
def row($what; $target; $measured; $is_met): "| \($what) | \($target) | \($measured) | \(if $is_met then "yes" else "**no**" end) |";

. as $all
| def faster($size; $name; $times):
    ($all["horde\($size)"] | tick) as $own | ($all["base\($size)"] | tick) as $base
    | row("A tick at \($name) enemies"; "\($times) × the baseline's speed"; "\($own | ms) against \($base | ms): \($base / $own | to(10)) ×"; $base / $own >= $times);
def strained($name; $what):
    $all[$name] | (tick / ($all.horde10000 | tick)) as $times
    | row($what; "4 × the plain tick"; "\(tick | ms): \($times | to(10)) ×, with \(.hits / .ticks | to(10)) hits a tick"; $times <= 4);
def crowd($size; $name):
    $all["horde\($size)"] | .packing as $p
    | "| \($name) | \($p.mean_overlap | to(1000)) | \($p.p99_overlap | to(1000)) | \($p.core_density * 100 | round)% | \(.stirring.jitter_mm | to(10)) mm | \(.stirring.gap | to(100)) m |";
(.one_job * 1000 / ([.runs.runs[].ticks] | add)) as $sim
| ((.many_kb - .few_kb) * 1024 / 99000) as $bytes
| (.endless | [.[length / 4 | floor], .[-2]] | map(. / 1024 | round)) as $endless
| "| What | Target | Measured | Met |",
"|---|---|---|---|",
faster(10000; "10,000"; 25),
faster(1000; "1,000"; 10),
(.horde100000 | row("A tick at 100,000, on \($cores) cores"; "Half the baseline at 10,000, and p99 twice the median"; "\(tick | ms), and p99 \(.tick_ms.p99 | ms)";
    tick <= ($all.base10000 | tick) / 2 and .tick_ms.p99 <= 2 * tick)),
([.horde1000, .horde10000, .horde100000 | .packing] | [(map(.mean_overlap), map(.p99_overlap) | max), (map(.core_density) | min)] | . as [$mean, $p99, $core]
    | row("Overlap, and the core covered, at the worst size"; "Mean 0.10, p99 0.25, 55%"; "\($mean | to(100)), \($p99 | to(100)), \($core * 100 | round)%"; $mean <= 0.1 and $p99 <= 0.25 and $core >= 0.55)),
strained("shots"; "10,000 shots in flight among 10,000"),
strained("blasts"; "100 explosions a tick among 10,000"),
strained("spot"; "10,000 that start on one spot"),
strained("huge"; "10,000 and one of radius 10 m"),
row("A mean tick of `sim`"; "A third of the baseline at 100: \((.base100 | tick) / 3 | ms)"; "\($sim | ms), which is \(1000 / 60 / $sim | round) × real time"; $sim <= (.base100 | tick) / 3),
row("`sim` with two jobs"; "1.8 × one"; "\(.one_job / .two_jobs | to(100)) ×"; .one_job / .two_jobs >= 1.8),
(.window.frame_ms | row("The window's own work at 10,000"; "4 ms"; "\(.median | ms), and p99 \(.p99 | ms)"; .median < 4),
    row("Its worst frame, as they come or nearly all die"; "No hitch: 16.7 ms"; .worst | ms; .worst < 16.7)),
row("Memory for an enemy"; "1 kB"; "\($bytes | round) bytes"; $bytes < 1000),
row("Memory over an hour of endless play"; "Flat, within 5%"; "\($endless[0]) MB after a quarter, \($endless[1]) MB at the end"; $endless[1] <= 1.05 * $endless[0]),
row("Launch to title"; "1.5 s"; "\(.title.launch_ms | round) ms"; .title.launch_ms < 1500),
row("`explain weapon`, which plays 20 trials"; "50 ms"; "\(.explain * 1000 | round) ms"; .explain < 0.05),
"",
"| Enemies | Overlap, mean | p99 | Core covered | Jitter | Gap to the player |",
"|---|---|---|---|---|---|",
crowd(1000; "1,000"), crowd(10000; "10,000"), crowd(100000; "100,000")
