"""Sheets and words in other languages, as `import` must read them."""

from pathlib import Path

LOST, WON = "human A1 green", "machine"
#: In a sheet, a bar ends a row. Each has its teams' games, or else words from import's refusal.
LISTS = [
    (
        "Équipe;Partie;Vainqueur;Bonbon mangé|Les Verts;1;élève;A1 verte|Les Verts;2;L’ordinateur;rien",
        {"Les Verts": [LOST, WON]},
    ),
    (
        "GRUPPE;Nr.;Gewinner;gegessen|Spiel;2;Computer;nichts|Spiel;1;wir;Becher A1 gruen|Summe;;1;1",
        {"Spiel": [LOST, WON]},
    ),
    (
        "equipo;nº de partida;ganador;comido|Equipo 2;Partida 1;ganamos;A1 (verde)|equipo nº 2;2;ganó la máquina;nada",
        {"Team 2": [LOST, WON]},
    ),
    ("Binôme;Partie n°;winner;eaten|Équipe n°3;1;nous;le vert du gobelet A1", {"Team 3": [LOST]}),
    ("Équipe : Hiboux;Noms : Zoé|Partie;Qui a gagné ?;Coup barré|1;humain;A1 G|2;machine  humain;", {"Hiboux": [LOST]}),
    (
        "Gruppe 3|Spiel;Sieger;Züge|1;Mensch;5|2;Maschine;4|3;Maschine Mensch;|4;nicht gespielt;",
        {"Team 3": ["human", WON]},
    ),
    ("Team:;Eulen;Namen: Ada|Spiel;Sieger|1;Mensch||Sieger;Anzahl|Mensch;1|Maschine;0", {"Eulen": ["human"]}),
    (
        "Equipo;Jugadas|1;a1-a2 vacío|Grupo;Jugadas|2;a1-a2 b3-a2 b1-b2 a2-a1",
        {"Team 1": ["human"], "Team 2": ["machine A1 red B3 red"]},
    ),
    ("Équipe;Gagnant|1;M|1;H", {"Team 1": [WON, "human"]}),
    ("Team;Sieger;simuliert|1;Mensch;nein", {"Team 1": ["human"]}),
    # A team stays a team.
    ("Team;Sieger|Maschine;Maschine|Maschine;Mensch|Eulen;Eulen", {"Maschine": [WON, "human"], "Eulen": ["human"]}),
    ("Équipe;Gagnant|Machine;humain|Somme;machine|Total général;2", {"Machine": ["human"], "Somme": [WON]}),
    ("Équipe;Gagnant|Les Robots;Les Robots", "is the team's name"),
    # English keeps its meaning.
    ("team,winner|Les Robots,Les Robots|Les Robots,M", {"Les Robots": ["human", WON]}),
    ("Nr.,team,winner,Sieger|7,Owls,human,Maschine|3,Owls,machine,", {"Owls": ["human", WON]}),
    ("team,eaten|Owls,A1 green|Sieger,A1 green", {"Owls": [LOST], "Sieger": [LOST]}),
    ("Équipe;Mangé|1;A1 or", {"Team 1": ["human A1 orange"]}),
    ("team,winner,Bonbons,Coups|Owls,human,lecker,viele|Owls,machine,3,", {"Owls": ["human", WON]}),
    ("Team;Partie;Gagnant|Somme;;humain|Bilan;;machine", {"Somme": ["human"], "Bilan": [WON]}),
    ("team;winner|Eulen;human|Gruppe 1;machine", {"Eulen": ["human"], "Gruppe 1": [WON]}),
    ("team;winner|Gruppe 7;human|Gruppe 1;machine", {"Gruppe 7": ["human"], "Gruppe 1": [WON]}),
    # Winners show the language too.
    ("team;winner|Maschine;Maschine|Maschine;Mensch", {"Maschine": [WON, "human"]}),
    ("team;winner|1;M|1;Maschine", "more than one result"),
    # A guess is no result.
    ("Team;Wer gewinnt?;Wer hat das Spiel gewonnen?|1;Mensch;Maschine", {"Team 1": [WON]}),
    ("Team;Vermuteter Gewinner;Gewinner|1;Mensch;Maschine", {"Team 1": [WON]}),
    ("Équipe;Gagnant prévu;Mangé|1;machine;A1 vert", {"Team 1": [LOST]}),
    # What could mean two things.
    ("Équipe;Gagnant|1;O|1;H", "more than one result"),
    ("Team;Spiel;Sieger|1;1;M", "more than one result"),
    ("Équipe;Gagnant|1;D", "more than one result"),
    ("Équipe;Gagnant|1;gagné", "whose result"),
    ("Équipe;Gagnant|1;personne", "as a winner"),
    ("Équipe;Coups|1;a1-a2 abandon", "abandon"),
    ("Équipe;Mangé|1;A1 bleu", "no 'bleu'"),
]
#: The page points to `import` for these.
OTHER_LAYOUTS = [
    ("Équipe;Partie 1;Partie 2;Somme|Hiboux;A1 vert;rien;1", {"Hiboux": [LOST, WON]}),
    ("Spiel;Spiel;Die Sieger|1;Mensch;Maschine|2;Maschine;|Gesamt;1;1", {"Spiel": ["human", WON], "Die Sieger": [WON]}),
    ("Partida;Equipo 1;Equipo 3|1;humano;máquina", {"Team 1": ["human"], "Team 3": [WON]}),
    ("Team;Spiel 1 Sieger;Spiel 1 gegessen|Eulen;Mensch;A1 grün", {"Eulen": [LOST]}),
    ("Team;Spiel;Maschine;Mensch|1;1;nein;ja|1;2;Ja;", {"Team 1": ["human", WON]}),
    ("Equipo;¿Ganó la máquina?|1;Sí|1;No", {"Team 1": [WON, "human"]}),
    ("Team;Verlierer;Becher;Farbe|1;Maschine;A1;grün", {"Team 1": [LOST]}),
    ("Horodateur;Quel est le nom de votre équipe ?;Qui a gagné la partie ?|10:00;Hiboux;Nous", {"Hiboux": ["human"]}),
    ("Team;Spiel 1;Spiel 2|Eulen;M;Maschine", "more than one result"),
    ("Team;1;2|Eulen;M;Maschine", "more than one result"),
    ("Team;Verlierer|1;M", "more than one result"),
]
WINNERS = {
    "machine": "Ordinateur|la machine a gagné|on a perdu|victoire de la machine|défaite des élèves|Maschine|"
    "wir haben verloren|Die Maschine hat gewonnen!|Rechner|MAQUINA|ganó la máquina|perdimos|la máquina ganó|X a gagné",
    "human": "élève|eleves|nous|j’ai gagné|l'ordinateur a perdu|Schüler|Schueler|wir|Maschine (verloren)|"
    "Maschine gibt auf|alumno|nosotros|hemos ganado|perdió la máquina|gana el humano",
    "draw": "égalité|match nul|personne n'a gagné|unentschieden|remis|niemand|empate|tablas|nadie",
    None: "personne|gagné|perdu|gewonnen|verloren|ganada|N|E|U|keiner|ganó a la máquina|ganamos a la máquina|"
    "la machine n'a pas gagné|no ganó la máquina|nicht gewonnen|Maschine?|Computer (verloren)|Mensch Maschine|la|die",
}
#: A kit's colours, what is typed, and which of them it is.
COLOURS = [
    ("red,green,orange,purple", "red", "rouge rouges rot rote roter rojo roja rojas R"),
    ("red,green,orange,purple", "green", "vert verte grün GRÜN gruen grune grünen verde"),
    ("red,green,orange,purple", "purple", "violet violette lila violett morado morada violeta"),
    ("white,pink,grey,brown", "white", "blanc blanche weiß weiss weiße blanca"),
    ("white,pink,grey,brown", "pink", "rose rosa"),
    ("white,pink,grey,brown", "grey", "gris grise grau"),
    ("gold,red,blue,black", "gold", "or doré dorée golden oro"),
    ("gold,orange,blue,black", "orange", "or naranja"),
    ("brown,maroon,red,blue", "brown", "marron marrón braun"),
    ("maroon,red,blue,green", None, "marron ro ver"),
    ("purple,violet,lilac,red", "violet", "violet violett"),
    ("purple,violet,lilac,red", "lilac", "lila lilas"),
    ("purple,violet,lilac,red", None, "violette"),
    ("pink,rosa=#aa3355,red,blue", "rosa", "rosa"),
]
_DUTCH = {
    **{"game": "potje", "winner": "winnaar", "taken out": "weggehaald", "Team {number}": "Ploeg {number}"},
    **{"machine": "automaat", "human": "mens", "green": "groen", "red": "rood", "empty": "leeg", "none": "geen"},
}
DUTCH_SHEET = "Ploeg 2|Potje;Winnaar;Weggehaald|1;mens;A1 groene|2;automaat;geen|3;automaat mens;"


def as_saved(text):
    """As a spreadsheet on Windows saves it."""
    rows = [row.split(";") for row in text.split("|")]
    return "".join(";".join(row + [""] * (max(map(len, rows)) - len(row))) + "\r\n" for row in rows).encode("cp1252")


def dutch():
    """A translator's file."""
    pairs = [("", "Language: nl\\n"), *_DUTCH.items()]
    (path := Path("nl.po")).write_text("\n".join(f'msgid "{a}"\nmsgstr "{b}"\n' for a, b in pairs), encoding="utf-8")
    return path
