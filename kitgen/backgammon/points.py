"""The numbers and names of the places where a checker can be."""

OFF, BAR = 0, 25


def point_name(point: int) -> str:
    return {BAR: "bar", OFF: "off"}.get(point, str(point))
