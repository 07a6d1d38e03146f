"""The words of the daily case's stories.

A title, a scene or a remark is read before the answer, so it names no suspect, weapon or room.
A confession must suit any suspect.
"""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Plot(NamedTuple):
    title: "StrOrPromise"
    scene: "StrOrPromise"
    confession: "StrOrPromise"


PLOTS = (
    Plot(
        _("The Last Slice"),
        _(
            "There were seven at tea, and eight slices of cake. By five o’clock the plate was "
            "empty, and the host was dead."
        ),
        _("He asked whether anybody wanted it. He was already chewing."),
    ),
    Plot(
        _("Thirteen O’Clock"),
        _("The old clock struck thirteen last night. Only twelve of those were the clock."),
        _("I meant to keep in time with the chimes. I have never had any sense of rhythm."),
    ),
    Plot(
        _("The Parrot Says Nothing"),
        _("The parrot saw everything. It has talked for forty years, and today it wants a lawyer."),
        _("He taught that bird to do my laugh. I have been paying it in peanuts all night."),
    ),
    Plot(
        _("Snowed In"),
        _(
            "Nine days of snow, and no footprints in or out. The guests came for one night. Their "
            "host has now left before them."
        ),
        _("On the ninth day he said, “Who is for charades?”"),
    ),
    Plot(
        _("The Seventh Will"),
        _(
            "%(victim)s changed his will every Thursday. This week, somebody could not wait until "
            "Thursday."
        ),
        _("It was my week! How was I to know that he had left me only the debts?"),
    ),
    Plot(
        _("A Lament for Bagpipes"),
        _(
            "%(victim)s took up the bagpipes in March. At ten last night they stopped, and it was "
            "an hour before anyone wished to ask why."
        ),
        _("He said that he had nearly mastered the first tune. There are two hundred in the book."),
    ),
    Plot(
        _("The Missing Piece"),
        _(
            "The jigsaw has five thousand pieces, most of them sky. It took all winter. The last "
            "piece has turned up in the dead man’s pocket."
        ),
        _("I did the sky. All of it. And he wanted to put in the last piece."),
    ),
    Plot(
        _("Is Anybody There?"),
        _(
            "The guests met by candlelight to speak to the dead. They were surprised to get their "
            "host, who had only gone to fetch the biscuits."
        ),
        _("The evening was going so badly. I thought that it needed a ghost."),
    ),
    Plot(
        _("The Prize Pumpkin"),
        _(
            "The village show is tomorrow. The biggest pumpkin in the county is safe and well, "
            "which is more than can be said for its owner."
        ),
        _("Eleven years in second place. And then I found the bicycle pump."),
    ),
    Plot(
        _("The Final Chapter"),
        _(
            "Everyone in the house is reading the same detective story. %(victim)s finished it "
            "first."
        ),
        _("I had four pages to go. He leaned over and said, “Fancy it being the dentist.”"),
    ),
    Plot(
        _("Six Gorillas"),
        _(
            "It was a costume party, and the shop had only one kind of costume left. The maid "
            "clearly saw a gorilla running away."
        ),
        _("He gave me the prize for the best mask. I had taken mine off."),
    ),
    Plot(
        _("A Few Short Words"),
        _(
            "%(victim)s rose at eight to say a few words. At midnight he paused, and left the "
            "table to fetch the rest of his notes."
        ),
        _("Four hours! And his last words were “and secondly”."),
    ),
    Plot(
        _("In Hot Water"),
        _(
            "The house has eleven bedrooms, and hot water for one bath. The victim was found very "
            "clean."
        ),
        _("I stood outside that door for two hours, in a towel. He was singing."),
    ),
    Plot(
        _("A Good Likeness"),
        _(
            "%(victim)s had painted all his guests, and last night he unveiled the pictures. This "
            "morning they are all facing the wall."
        ),
        _("I said, “What a fine walrus.” Then I read the label."),
    ),
    Plot(
        _("Coming, Ready or Not"),
        _(
            "They played hide-and-seek on Friday. By Sunday, everyone agreed that their host was "
            "remarkably good at it."
        ),
        _("Last year he left me in a wardrobe, and went to Portugal."),
    ),
    Plot(
        _("The Dog That Wagged"),
        _(
            "The guard dog did not bark in the night. It is lying on its back, and smells strongly "
            "of sausages."
        ),
        _("He gave the dog the best bedroom. I had the basket."),
    ),
    Plot(
        _("Nine Across"),
        _(
            "One newspaper comes to the house, with one crossword. The victim has ink on his "
            "fingers."
        ),
        _("When a word did not fit, he drew more squares."),
    ),
    Plot(
        _("Lights Out"),
        _(
            "The storm put out the lights for three minutes. When they came back, everyone was "
            "looking innocent, and one was slightly out of breath."
        ),
        _("Three minutes, in the dark, in these shoes. You might at least say well done."),
    ),
    Plot(
        _("The Butler’s Day Off"),
        _(
            "The butler did not do it. He was at the seaside, and has four hundred witnesses and a "
            "sunburn."
        ),
        _("One day off in thirty years, and he had to take it yesterday."),
    ),
    Plot(
        _("Many Happy Returns"),
        _(
            "It was to be a surprise party. The guests all hid, in different places. The host got "
            "his surprise early."
        ),
        _("I knitted him that scarf. He gave it back to me for my birthday, three times."),
    ),
    Plot(
        _("Foul Play on the Lawn"),
        _(
            "%(victim)s had not lost at croquet in twenty years. Last night somebody moved his "
            "boots, and found that they were full of magnets."
        ),
        _("I took lessons. Twenty years of lessons! I thought that it was my wrists."),
    ),
    Plot(
        _("The Silent Night"),
        _(
            "The host’s snoring could be heard in the next village. Last night everybody slept "
            "beautifully, and woke up fearing the worst."
        ),
        _("Nine hours’ sleep. Do what you like with me. It was worth it."),
    ),
    Plot(
        _("Wish You Were Here"),
        _(
            "%(victim)s was showing his holiday photographs. Somebody slipped out after him, "
            "between the ninth album and the tenth."
        ),
        _("Nine albums, and he had not yet got on the boat."),
    ),
    Plot(
        _("The Vanishing Act"),
        _(
            "After dinner the host did some magic, with things borrowed from his guests. He "
            "promised that his last trick would be unforgettable."
        ),
        _(
            "He smashed my grandfather’s watch with a hammer. Then he said, “Now, how does the "
            "rest go?”"
        ),
    ),
    Plot(
        _("The Soft Centres"),
        _(
            "A box of chocolates lies open beside the body. None is poisoned. Every one has been "
            "bitten, and put back."
        ),
        _("He was looking for the caramel. There is a map! It is on the lid!"),
    ),
    Plot(
        _("Dear Diary"),
        _(
            "%(victim)s announced at dinner that he would publish his memoirs, and that all "
            "present were in them. Six spoons hit the soup at once."
        ),
        _("Thirty years of friendship, and I am a footnote. Misspelt."),
    ),
    Plot(
        _("The Bill"),
        _(
            "It had been a lovely weekend. Then each guest found, on their pillow, a small mint "
            "and a long bill."
        ),
        _("He charged me for the stairs. Both ways."),
    ),
    Plot(
        _("The Short Cut"),
        _(
            "The host led a little stroll before lunch, and knew a short cut. The party got home "
            "at eleven at night, with one boot between them."
        ),
        _("I forgave him the swamp. I forgave him the bull. Then he said, “Same time tomorrow?”"),
    ),
    Plot(
        _("The Dress Rehearsal"),
        _(
            "The guests were rehearsing a murder play, with their host as the body. Everyone said "
            "that he had never acted so well."
        ),
        _("He cast me as the back half of the horse. There is no horse in the play."),
    ),
    Plot(
        _("The Curse of the Teapot"),
        _(
            "They say that whoever owns the jade teapot will come to a bad end. %(victim)s bought "
            "it on Monday, and laughed."
        ),
        _("There is no curse. I did it to get the teapot, and now it is mine, and… oh."),
    ),
    Plot(
        _("The Suit of Armour"),
        _(
            "The suit of armour has stood on the landing for four hundred years. This morning it "
            "is facing the other way, and is still warm."
        ),
        _(
            "Five hours I waited in that thing, with an itch. After that I could hardly go home "
            "and do nothing."
        ),
    ),
    Plot(
        _("House Rules"),
        _(
            "It rained, so they played a board game about a murder. The host explained the rules, "
            "and went on explaining them whenever he was losing."
        ),
        _("He looked in the envelope. I saw him. He looked in the envelope!"),
    ),
)

# What each rival says as a witness.
REMARKS = {
    "scoop": (
        _("WITNESS SEES NEARLY EVERYTHING! More on page two."),
        _("I have written the story. I just left three gaps."),
        _("Could you solve it by six? We print at six."),
        _("How do you spell “gruesome”? It is for the weather page."),
        _("My first body! Is this my good side?"),
    ),
    "crumble": (
        _("I wasn’t listening, dear. I was polishing the keyhole."),
        _("Such a shock. I dropped a stitch."),
        _("You can’t detect on an empty stomach. Have a bun."),
        _("They all seem so nice. It is usually the nice ones."),
        _("I have knitted the culprit a scarf. Stripes, I thought."),
    ),
    "brumm": (
        _("I am retired. I saw it all, but in my own time."),
        _("In my day, murders were over by nine."),
        _("I was not asleep. I was guarding the armchair."),
        _("Wake me when you have arrested somebody."),
        _("One quiet weekend. That is all I asked for."),
    ),
    "fanfaro": (
        _("I solved it at once, naturally. But you go first."),
        _("I saw a noble, brilliant face. It was a mirror."),
        _("A crime, with me in the house? The cheek of it!"),
        _("You may keep my statement. I have signed it twice."),
        _("Whisper me your answer, and I shall say if it was mine."),
    ),
    "quanta": (
        _("I heard a scream at 11:04. It was a B flat."),
        _("One body is a very small sample."),
        _("I am deeply upset. I have measured it."),
        _("Please do not guess. It makes my teeth hurt."),
        _("To be sure, we should have to repeat the evening."),
    ),
    "umbra": (
        _("It was raining. Indoors, too, where I stood."),
        _("Everyone here has a secret. Mine is wet socks."),
        _("I was in the shadows. I bring my own."),
        _("The night was as black as toast."),
        _("Trouble walked in at eight. It had not wiped its feet."),
    ),
}

# How each suspect ends a confession.
PARTING_WORDS = {
    "scarlett": (
        _("Do tell the photographers that I shall be five minutes."),
        _("Handcuffs? Have you nothing in gold?"),
        _("Never mind. Juries adore me."),
        _("It was the best performance of my life, and nobody saw it."),
        _("I only hope that stripes are in fashion."),
    ),
    "mustard": (
        _("I shall call it a tactical surrender."),
        _("It is the first thing that I ever hit."),
        _("I suppose that there is no medal for this."),
        _("I was only following orders. Mine."),
        _("Very well. I shall march myself to the station."),
    ),
    "white": (
        _("And who do you suppose had to clean up afterwards?"),
        _("In prison, I hear, somebody else does the cooking."),
        _("Mind the floor as you take me out. I have just done it."),
        _("Lunch is in the oven. Somebody take it out at one."),
        _("You may take that as my notice."),
    ),
    "green": (
        _("Still, it will make a marvellous sermon."),
        _("I have already forgiven myself."),
        _("I did keep the other nine commandments."),
        _("It is odd to be on this side of a confession."),
        _("I can still do the funeral, if that would help."),
    ),
    "peacock": (
        _("I shall want a cell that faces south."),
        _("It is very rude of you to have noticed."),
        _("I had already bought the hat for the funeral."),
        _("I shall not be sending a thank-you letter."),
        _("Is the judge married, do you know?"),
    ),
    "plum": (
        _("In theory, it was the perfect crime."),
        _("So that is why I tied a knot in my handkerchief: “Run away.”"),
        _("At last, some time to finish my book."),
        _("I give your reasoning eight out of ten."),
        _("Has anyone seen my glasses? I think I left them on the body."),
    ),
}
