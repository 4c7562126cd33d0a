// Saving what the stepper shows now as SVG, PNG or PDF.

// One page holding one JPEG: the least that a PDF reader accepts.
function pdfOf(jpeg, pixels, points) {
  const page = `${points[0]} 0 0 ${points[1]} 0 0 cm /I Do`;
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    "<</Type/Pages/Kids[3 0 R]/Count 1>>",
    `<</Type/Page/Parent 2 0 R/MediaBox[0 0 ${points.join(" ")}]/Contents 4 0 R/Resources<</XObject<</I 5 0 R>>>>>>`,
    `<</Length ${page.length}>>\nstream\n${page}\nendstream`,
    `<</Subtype/Image/Width ${pixels[0]}/Height ${pixels[1]}/ColorSpace/DeviceRGB/BitsPerComponent 8` +
      `/Filter/DCTDecode/Length ${jpeg.length}>>\nstream\n${jpeg}\nendstream`,
  ];
  let file = "%PDF-1.4\n";
  let table = "xref\n0 6\n0000000000 65535 f \n";
  objects.forEach((body, n) => {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${n + 1} 0 obj\n${body}\nendobj\n`;
  });
  file += `${table}trailer\n<</Size 6/Root 1 0 R>>\nstartxref\n${file.length}\n%%EOF\n`;
  return new Blob([Uint8Array.from(file, (c) => c.charCodeAt(0))], { type: "application/pdf" });
}

async function download({ markup, size: [width, height] }, title, font, name, format) {
  const source = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"
    viewBox="0 0 ${width} ${height}" font-family="${escapeText(font)}" stroke-linecap="round" stroke-linejoin="round">
    <title>${escapeText(title)}</title><rect width="100%" height="100%" fill="#fff"/>${markup}</svg>`;
  let file = new Blob([source], { type: "image/svg+xml" });
  if (format !== "svg") {
    const image = new Image();
    image.src = `data:image/svg+xml,${encodeURIComponent(source)}`;
    await image.decode();
    const canvas = Object.assign(document.createElement("canvas"), { width: 3 * width, height: 3 * height });
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    const jpeg = () => atob(canvas.toDataURL("image/jpeg", 0.95).split(",")[1]);
    file = format === "png" ? await new Promise((done) => canvas.toBlob(done))
      : pdfOf(jpeg(), [canvas.width, canvas.height], [width, height]);
  }
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: `${name}.${format}` });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}
