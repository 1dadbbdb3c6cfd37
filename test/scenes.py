"""Pictures whose truth is known, and ways to compare with it."""

from pathlib import Path

import cv2
import numpy as np

from part_locator.geometry import polygons

SHARED = Path(__file__).parents[2] / "shared"
PICTURES = sorted((Path(__file__).parent / "pictures").glob("*.jpg"))
DRAWN_CLASSES = ("rod", "010", "Würfel [b]")


def place(points, center, degrees):
    """Turn counter-clockwise on screen, then move."""
    turned = np.asarray(points, float) @ [1, 1j] * np.exp(-1j * np.radians(degrees))
    return np.column_stack([turned.real, turned.imag]) + center


def bar(center, length, width, degrees):
    return place(np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * [length / 2, width / 2], center, degrees)


def paint(image, polygon, colour):
    """Each pixel takes the share of the colour that the polygon covers of it."""
    height, width = image.shape[:2]
    fine = np.zeros((height * 8, width * 8), np.uint8)
    cv2.fillPoly(fine, [np.rint(((polygon + 0.5) * 8 - 0.5) * 16).astype(np.int32)], 255, shift=4)
    share = cv2.resize(fine, (width, height), interpolation=cv2.INTER_AREA)[..., None] / 255
    image[:] = np.rint(image * (1 - share) + share * colour)
    return image


def table(width, height, grey=220):
    return np.full((height, width, 3), grey, np.uint8)


def corner_error(corners, true_corners):
    """The worst corner's distance, from whichever corner the order starts."""
    return min(np.hypot(*(np.roll(corners, shift, 0) - true_corners).T).max() for shift in range(4))


def axis_error_deg(angle, true_degrees):
    return np.abs((np.degrees(angle) - true_degrees + 90) % 180 - 90)


def nearest(parts, point):
    return parts[int(np.hypot(*(parts.center - point).T).argmin())]


def matches(found, centers, reach):
    """How many results lie at each centre."""
    return (np.linalg.norm(centers[:, None] - found, axis=2) <= reach).sum(1)


def each_has_its_own(parts, outlines):
    """As many results as outlines, and one that fits each."""
    fits = [[polygons.iou(hull, outline) > 0.55 for hull in parts.hull] for outline in outlines]
    return len(parts) == len(outlines) and all(map(any, fits))


def washers(width, height, centers, diameter=10, grey=210):
    """Dark rings on a table."""
    image, (y, x) = table(width, height, grey), np.indices((diameter + 4,) * 2) - diameter // 2 - 2
    for center in centers:
        cell = np.floor(center).astype(int)
        radius = np.hypot(x + cell[0] - center[0], y + cell[1] - center[1])
        share = np.clip(0.5 + 0.3 * diameter - np.abs(radius - 0.2 * diameter), 0, 1) * np.clip(radius - 1, 0, 1)
        image[y + cell[1], x + cell[0]] = np.rint(grey + (50 - grey) * share)[..., None]
    return image


def scattered(width, height, count, pitch, seed):
    """Centres on a shaken grid."""
    rng, columns = np.random.default_rng(seed), width // pitch - 1
    cells = np.divmod(rng.choice(columns * (height // pitch - 1), count, replace=False), columns)
    return (np.column_stack(cells[::-1]) + 1 + rng.uniform(-0.15, 0.15, (count, 2))) * pitch


def write_drawn_set(root):
    """A YOLO folder with upright boxes to train on, and outlines to test on."""
    rng = np.random.default_rng(0)
    (root / "data.yaml").write_text("names:\n" + "".join(f"- {name}\n" for name in DRAWN_CLASSES), encoding="utf-8")
    kinds = [(70, 14, (40, 40, 40)), (48, 20, (30, 30, 200)), (26, 26, (200, 60, 30))]
    for split, count in (("train", 12), ("test", 4)):
        (root / "images" / split).mkdir(parents=True)
        (root / "labels" / split).mkdir(parents=True)
        for number in range(count):
            image, lines = table(320, 200, rng.integers(170, 230)), []
            for cell in range(6):
                class_id = rng.integers(3)
                length, width, colour = kinds[class_id]
                center = np.array([60 + 100 * (cell % 3), 52 + 96 * (cell // 3)]) + rng.uniform(-8, 8, 2)
                corners = bar(center, length, width, rng.uniform(0, 180))
                paint(image, corners, colour)
                shares = (corners + 0.5) / [320, 200]
                values = shares.ravel() if split == "test" else [*shares.mean(0), *np.ptp(shares, axis=0)]
                lines.append(" ".join(map(str, [class_id, *values])))
            cv2.imwrite(str(root / "images" / split / f"{number}.png"), image)
            (root / "labels" / split / f"{number}.txt").write_text("\n".join(lines))
    return root
