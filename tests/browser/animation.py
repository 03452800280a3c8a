"""Records the README's pictures from the real app: python -m tests.browser.animation"""

import io

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.chromium import launch
from tests.browser.screen import Screen
from tests.browser.server import serve
from tests.reference import ROOT

FRAMES = [*range(16), 18, 21, 25, 30, 38, 50, 70, 100, 130, 160]

MEASURES = ("species", "island", "bill_length_mm", "bill_depth_mm", "body_mass_g")
STILLS = {
    "digits": "?sample=digits&classes=all&show=weights&l2=0.01",
    "explain": "explain?sample=penguins&target=sex&"
    + "&".join(f"features={name}" for name in MEASURES),
    "lesson": "lessons?lesson=overfitting&degree=6",
}

if __name__ == "__main__":
    with serve() as server, sync_playwright() as playwright:
        browser = launch(playwright)
        for name, link in STILLS.items():
            screen = Screen(browser, f"{server.url}/{link}", reduced_motion="reduce").settle()
            still = Image.open(io.BytesIO(screen.page.screenshot())).convert("RGB")
            still.quantize(255, kmeans=2).save(ROOT / f"docs/{name}.png", optimize=True)
        link = f"{server.url}/?race=on&start=wrong&learning_rate=2"
        screen = Screen(browser, link, reduced_motion="reduce").settle()
        slider, pictures = screen.page.get_by_role("slider", name="Step"), []
        for frame in [*FRAMES, slider.get_attribute("max")]:
            slider.fill(str(frame))
            slider.blur()
            pictures.append(Image.open(io.BytesIO(screen.page.screenshot())).convert("RGB"))
    palette = pictures[-1].quantize(255, kmeans=2)
    first, *rest = (
        picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures
    )
    durations = [900, *[170] * (len(rest) - 1), 2500]
    first.save(
        ROOT / "docs/race.gif", save_all=True, append_images=rest, duration=durations, loop=0
    )
