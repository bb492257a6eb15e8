// Draws each figure's data-chart; Chart.java describes the data.
(() => {
  const COLORS = ["#1f5fbf", "#d9591c", "#178a5b", "#8a4bc2", "#b8940a", "#0f9bb5", "#c2337a", "#5d6878"];
  const SHADES = { warmup: "rgba(93,104,120,.14)", idle: "rgba(93,104,120,.07)", event: "rgba(217,89,28,.16)" };
  const TIME_STEPS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 14400, 43200, 86400, 604800];
  const number = value => value == null ? "" : value.toLocaleString("en-US", { maximumFractionDigits: Math.abs(value) < 100 ? 2 : 0 });

  function clock(seconds) {
    const whole = Math.abs(Math.floor(seconds));
    const two = part => String(Math.floor(part)).padStart(2, "0");
    const front = whole >= 3600 ? Math.floor(whole / 3600) + ":" + two(whole / 60 % 60) : Math.floor(whole / 60);
    return (seconds < 0 ? "-" : "") + front + ":" + two(whole % 60);
  }

  function shade(plot, bands) {
    const { ctx, bbox } = plot;
    ctx.save();
    ctx.beginPath();
    ctx.rect(bbox.left, bbox.top, bbox.width, bbox.height);
    ctx.clip();
    ctx.font = 11 * devicePixelRatio + "px system-ui, sans-serif";
    ctx.textAlign = "left";
    ctx.textBaseline = "top";
    for (const band of bands) {
      const left = Math.max(bbox.left, plot.valToPos(band.from, "x", true));
      const width = plot.valToPos(band.to, "x", true) - left;
      if (width < 0) continue;
      ctx.fillStyle = SHADES[band.kind];
      ctx.fillRect(left, bbox.top, Math.max(2, width), bbox.height);
      ctx.fillStyle = "#5d6878";
      ctx.fillText(band.name, left + 4, bbox.top + (band.kind === "event" ? 16 : 3) * devicePixelRatio);
    }
    ctx.restore();
  }

  for (const figure of document.querySelectorAll("figure[data-chart]")) {
    const chart = JSON.parse(figure.dataset.chart);
    const named = chart.xNames.length > 0;
    const xText = x => x == null ? "" : named ? chart.xNames[chart.x.indexOf(x)] : clock(x);
    const size = () => ({ width: figure.clientWidth, height: 260 });
    const margin = Math.max(0.5, (chart.x.at(-1) - chart.x[0]) / 30);
    const plot = new uPlot({
      ...size(),
      scales: {
        x: named ? { time: false, range: [chart.x[0] - margin, chart.x.at(-1) + margin] } : { time: false },
        y: { range: (_, low, high) => [0, high > 0 ? high * 1.15 : 1] },
      },
      axes: [
        { label: chart.xLabel, labelFont: "12px system-ui", size: 32, values: (_, ticks) => ticks.map(xText), ...(named ? { splits: () => chart.x } : { incrs: TIME_STEPS }) },
        { size: 72, values: (_, ticks) => ticks.map(number) },
      ],
      series: [{ label: named ? chart.xLabel : "time", value: (_, x) => xText(x) }, ...chart.series.map((series, n) => ({
        label: series.name,
        stroke: series.faint ? "#8b95a5" : COLORS[n % COLORS.length],
        dash: series.faint || n >= COLORS.length ? [4, 4] : [],
        width: series.faint ? 1 : 1.6,
        points: named ? { show: !series.faint, size: 6 } : { show: false, filter: plot => lonePoints(series.y) },
        value: (_, y) => number(y),
      }))],
      hooks: { drawClear: [plot => shade(plot, chart.bands)] },
    }, [chart.x, ...chart.series.map(series => series.y)], figure);
    addEventListener("resize", () => plot.setSize(size()));
  }

  // A value between two gaps has no line to show it.
  function lonePoints(values) {
    const lone = values.flatMap((value, i) => value != null && values[i - 1] == null && values[i + 1] == null ? [i] : []);
    return lone.length ? lone : null;
  }
})();
