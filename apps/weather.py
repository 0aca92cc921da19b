# name: Weather
# icon: cloud
"""Today and the week ahead. Weather data by Open-Meteo.com, under CC BY 4.0."""

from __future__ import annotations

import json
import time

import snail

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

SEARCH = "geocoding-api.open-meteo.com/v1/search?count=5&name="
PLACE = ("name", "country_code", "admin1", "latitude", "longitude")
FORECAST = "api.open-meteo.com/v1/forecast?latitude=%s&longitude=%s&timezone=auto"
NOW = ("temperature_2m", "weather_code", "is_day")
DAILY = ("weather_code", "temperature_2m_min", "temperature_2m_max")

HOUR = 3600
DAY = 24 * HOUR
WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
# The last WMO code of each kind of weather, its name, and its place in art/skies.pbm.
SKIES = (
    (1, "Clear", 0),
    (2, "Some cloud", 1),
    (3, "Overcast", 2),
    (48, "Fog", 3),
    (57, "Drizzle", 4),
    (67, "Rain", 4),
    (77, "Snow", 5),
    (82, "Showers", 4),
    (86, "Snow", 5),
    (99, "Thunder", 6),
)
MOON = 7
# On a screen that is only a little wider than high, no table fits beside the picture.
BRIEF = snail.compact or 1.2 < snail.aspect < 2

unit, latitude, longitude, place = "C", "", "", ""  # these are saved
taken = got = 0  # when the forecast was made, by the place's time; and fetched, by ours
current: list[int] = []  # as in NOW
days: list[list[int]] = []  # as in DAILY, from the day on which it was made
age = -1  # in seconds, or -1 while the time is unknown
picture: list[str] = []
note = ""
waiting = 0  # requests
page = 0  # today, and then the week in one or two pages
scheme = "https://"


def get(address: str, fields: list[str], then: Callable[[Any], None]) -> None:
    def answered(values: object, error: str | None) -> None:
        global scheme, waiting, note
        waiting -= 1
        if error == "Too little memory" and scheme == "https://":
            scheme = "http://"  # TLS does not fit beside every panel's picture
            return get(address, fields, then)
        note = error or ""
        try:
            if values:
                then(values)
        except (TypeError, ValueError, OverflowError):
            note = "Unexpected reply"

    global waiting
    waiting += 1
    snail.fetch(scheme + address, answered, fields)


def search(text: str | None) -> None:
    global note
    if text and text.strip():
        note = "Searching..."
        name = "".join(["%%%02X" % byte for byte in text.strip().encode()])
        get(SEARCH + name, [f"results.{n}.{it}" for n in range(5) for it in PLACE], offer)


def offer(values: dict[str, str]) -> None:
    def chosen(n: int | None) -> None:
        global latitude, longitude, place, days
        if n is not None:
            place, latitude, longitude = found[n]
            days = []
            save()
            refresh("Loading...")

    global note
    found, labels = [], []
    for n in range(5):
        name, country, region, north, east = [values[f"results.{n}.{it}"] for it in PLACE]
        if name:  # the service leaves out a coordinate that is 0
            found.append((name[:40], "%.3f" % float(north or 0), "%.3f" % float(east or 0)))
            other = name if name[:40] != found[0][0] else ""  # the title has the first one's name
            labels.append(", ".join([it for it in (other, region, country) if it]) or name)
    if found:
        snail.choose(f"Which {found[0][0]}?", labels, chosen)
    else:
        note = "No such place"


def refresh(message: str) -> None:
    global note
    note = message
    query = f"&timeformat=unixtime&current={','.join(NOW)}&daily={','.join(DAILY)}"
    fields = ["current." + it for it in NOW] + ["daily." + it for it in DAILY]
    fields += ["current.time", "utc_offset_seconds"]
    get(FORECAST % (latitude, longitude) + query, fields, received)


def received(values: dict[str, Any]) -> None:
    global taken, got, current, days
    now = [round(values["current." + it]) for it in NOW]
    ahead = []
    for day in zip(*[values["daily." + it] for it in DAILY]):
        if None in day:
            break
        ahead.append([round(it) for it in day])
    made = int(values["current.time"]) + values["utc_offset_seconds"]
    if not (ahead and time.localtime(made)):
        raise ValueError
    clock = snail.clock(values["utc_offset_seconds"])
    taken, got, current, days = made, int(time.mktime(clock)) if clock else 0, now, ahead[:7]
    snail.cache("forecast", json.dumps([latitude, longitude, taken, got, current, days]))
    look_at_clock()


def look_at_clock() -> None:
    global age, picture
    clock = snail.clock()
    age = max(0, int(time.mktime(clock)) - got) if clock and got else -1
    if days:
        number = sky(current[1] if age < 3 * HOUR else days[today()][0])[1]
        if number == 0 and age < 3 * HOUR and not current[2]:
            number = MOON
        with snail.open("apps/art/skies.pbm", "rb") as file:
            file.seek(10 + 180 * number)  # a header, then 36 rows of 5 bytes for each
            rows = [f"{int.from_bytes(file.read(5), 'big'):040b}" for _ in range(36)]
        picture = [row.replace("0", ".").replace("1", "#") for row in rows]


def today() -> int:
    return min((taken + max(age, 0)) // DAY - taken // DAY, len(days) - 1)


def sky(code: int) -> tuple[str, int]:
    return ([it for it in SKIES if code <= it[0]] or [SKIES[-1]])[0][1:]


def degrees(celsius: int) -> str:
    return f"{celsius if unit == 'C' else round(celsius * 1.8 + 32)}°"


def span(low: int, high: int) -> str:
    return degrees(low) + " " * max(1, 4 - len(degrees(high))) + degrees(high)


def save() -> None:
    snail.save(",".join((unit, latitude, longitude, place)))


def menu(n: int | None) -> None:
    global unit
    if n == 0 and not waiting:
        refresh("Loading...")
    elif n == 1:
        snail.ask("Town or city", search)
    elif n == 2:
        unit = "F" if unit == "C" else "C"
        save()


def start() -> None:
    global unit, latitude, longitude, place, taken, got, current, days
    saved = snail.load().split(",", 3)
    if len(saved) == 4:
        unit, latitude, longitude, place = saved
    cached = json.loads(snail.cache("forecast") or "[]")
    if cached[:2] == [latitude, longitude]:
        taken, got, current, days = cached[2:]
    snail.every(600_000)  # it goes on through sleep
    tick()


def tick() -> None:
    look_at_clock()
    if place and not waiting and not (days and 0 <= age < 25 * 60):
        refresh(note if days else "Loading...")


def key(k: str) -> None:
    global page
    if k == "ok" and place:
        other = "Fahrenheit" if unit == "C" else "Celsius"
        snail.choose("Weather", ("Refresh", "Change place", other), menu)
    elif k == "ok":
        menu(1)
    elif k != "back":
        page = (page + 1) % (3 if snail.compact and len(days) - today() > 5 else 2)


def draw_days(first: int, most: int) -> None:
    for n in range(first, min(len(days), first + most)):
        code, low, high = days[n]
        weekday = WEEKDAYS[time.localtime(taken + n * DAY)[6]]
        snail.status(f"{weekday} {sky(code)[0]}", span(low, high))


def draw() -> None:
    if not days:
        snail.center(True)
        snail.title(place[:16] or "Weather")
        snail.text(note or "Where are you?")
        snail.small("Data: Open-Meteo.com")
        snail.hint(ok="menu" if place else "type a place")
        return
    _, month, day, hour, minute = time.localtime(taken)[:5]
    when = f"{hour:02}:{minute:02}"
    if age < 0:
        when = f"{day} {'JanFebMarAprMayJunJulAugSepOctNovDec'[3 * month - 3 : 3 * month]} {when}"
    elif age >= HOUR:
        when = f"{age // HOUR} h old" if age < 2 * DAY else f"{age // DAY} days old"
    snail.status(place[: 23 - len(when)], when)
    snail.hint(note or "Open-Meteo.com  OK menu")
    code, low, high = days[today()]
    if page:
        snail.rule()
        draw_days(today() + snail.compact * (4 * page - 3), 4 if snail.compact else 7)
        return
    snail.image(picture)
    snail.side()
    snail.center(True)
    is_fresh = age < 3 * HOUR
    snail.big(degrees(current[0] if is_fresh else high))
    name = sky(current[1] if is_fresh else code)[0]
    if BRIEF:
        snail.small(f"{name}\n{degrees(low)} to {degrees(high)}")
    else:
        snail.status(name, span(low, high))
        snail.rule()
        draw_days(today() + 1, 3)
