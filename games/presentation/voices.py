"""What each rival can say, by occasion. `remarks.py` says what the occasions are.

Every line must suit any edition, children's included, and so names no card, player or crime.
Games store a line by its place, so add lines only at the end of a list.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# Scoop, Brumm and Fanfaro are men, and the others women, which some languages need to know.
VOICES: Mapping[str, Mapping[str, Sequence["StrOrPromise"]]] = {
    "scoop": {
        "greet": (
            _("Scoop, Evening Bugle! How do you spell your name?"),
            _("Hold the front page! I haven’t got anything yet."),
            _("My first big story! Mum says be home by ten."),
            _("I’ve written the ending. Now for the facts!"),
        ),
        "shows": (
            _("You didn’t get that from me."),
            _("That one’s off the record!"),
            _("Sorry, that was yesterday’s news."),
            _("THEORY FLOPS! Full story on page two."),
        ),
        "refuted": (
            _("We’ll print a very small correction."),
            _("Another headline ruined by the facts."),
            _("Slower, please. My pencil’s broken."),
            _("I have a source! A real one!"),
        ),
        "summoned": (
            _("Me? I only came for the sandwiches!"),
            _("REPORTER CARRIED OFF!"),
            _("No comment. Ooh, I’ve always wanted to say that."),
        ),
        "dawdles": (
            _("Breaking news: still walking."),
            _("Live from somewhere on the way!"),
            _("I knew I should have brought the bike."),
        ),
        "gloats": (
            _("Nobody? Stop the presses!"),
            _("TABLE SPEECHLESS, says handsome reporter."),
            _("I smell an exclusive!"),
        ),
        "worries": (
            _("Hey, that was going to be my story!"),
            _("Nobody had a card? My editor will eat my cap."),
            _("Could you say that again, for our readers?"),
        ),
        "consoles": (
            _("Ouch. Can I get a photo?"),
            _("Don’t worry, I’ll spell your name wrong."),
        ),
        "sulks": (
            _("That was a misprint!"),
            _("Back to writing the weather, then."),
        ),
        "wins": (
            _("REPORTER CRACKS CASE! Mum, buy ten copies!"),
            _("And it’s even true!"),
            _("Excuse me, I have to go and interview myself."),
        ),
        "congratulates": (
            _("What a story! You’re on the front page."),
            _("Brilliant! Can I say that I helped?"),
            _("Scooped! Me! Well done, though."),
            _("GENIUS WINS! Reporter “very nearly there”."),
        ),
    },
    "crumble": {
        "greet": (
            _("Don’t mind me, dears. I’m only knitting."),
            _("You look thin. Have a biscuit."),
            _("I’m no good at this. I’ve only won forty times."),
            _("Let’s be quick. I’ve a pie in the oven."),
        ),
        "shows": (
            _("There you are, dear. Mind the crumbs."),
            _("A lovely guess. Wrong, but lovely."),
            _("Now, what’s this in my handbag?"),
            _("Just the one, or you’ll spoil your supper."),
        ),
        "refuted": (
            _("Oh, bother. I’ve dropped a stitch."),
            _("Hold it closer, dear. Closer. Thank you."),
            _("Silly me. I’ll knit that into the sleeve."),
            _("That reminds me of my nephew. Most things do."),
        ),
        "summoned": (
            _("At my age! And I’d just sat down."),
            _("Somebody is getting socks for Christmas."),
            _("Wait, my wool is still in the other place!"),
        ),
        "dawdles": (
            _("You go ahead. It’s the slippers."),
            _("Now, where was I going?"),
            _("This could do with a good sweep."),
        ),
        "gloats": (
            _("Nobody? Fancy that."),
            _("How quiet you’ve all gone. More tea?"),
            _("Just a silly old lady’s guess."),
        ),
        "worries": (
            _("Oh my. I’d better knit faster."),
            _("Somebody’s been eating their greens."),
            _("I heard that. I hear everything."),
        ),
        "consoles": (
            _("There, there. Have the big slice."),
            _("Taken out of the oven too soon, dear."),
        ),
        "sulks": (
            _("These are the wrong glasses."),
            _("Fiddlesticks. Pardon my language."),
        ),
        "wins": (
            _("Oh, have I won? And I’ve finished the scarf."),
            _("Nobody ever watches the granny."),
            _("Beginner’s luck, dears. Sixty years of it."),
        ),
        "congratulates": (
            _("Clever you! I shall tell the whole village."),
            _("Well done, dear. You may lick the spoon."),
            _("That deserves a cardigan. Arms out."),
            _("I’m so proud, I could pinch your cheek."),
        ),
    },
    "brumm": {
        "greet": (
            _("I was retired. I was in the bath."),
            _("Evening. Let’s get this over with."),
            _("Nobody leaves. Except me, with luck."),
            _("Is there a chair? There’s never a chair."),
        ),
        "shows": (
            _("There. Happy now?"),
            _("You woke me up for that?"),
            _("Look, don’t touch."),
            _("No. Next."),
        ),
        "refuted": (
            _("Hmph. More paperwork."),
            _("In my day, people just owned up."),
            _("Noted. Under protest."),
            _("I could be growing leeks."),
        ),
        "summoned": (
            _("Forty years on the force, for this."),
            _("Mind the knees."),
            _("Marvellous. It’s draughty here too."),
        ),
        "dawdles": (
            _("This is me running."),
            _("Who put everything so far apart?"),
            _("My feet retired before I did."),
        ),
        "gloats": (
            _("Silence. At last."),
            _("That wasn’t a smile. It was the moustache."),
            _("I may be in bed by nine after all."),
        ),
        "worries": (
            _("I don’t like it. Mind you, I don’t like anything."),
            _("Hm. Now I’m awake."),
            _("My bad knee says that means something."),
        ),
        "consoles": (
            _("Happens to us all. Not to me, but to us all."),
            _("Chin up. I once arrested a coat stand."),
        ),
        "sulks": (
            _("Good. I didn’t want to come anyway."),
            _("Bah. The envelope is wrong."),
        ),
        "wins": (
            _("Case closed. Good night."),
            _("There. Don’t ring me again."),
            _("No speeches. Where’s my hat? Ah."),
        ),
        "congratulates": (
            _("Not bad. I won’t say it twice."),
            _("Good work. You can do the forms."),
            _("Well done. There’s something in my eye."),
            _("Thank you. Now I can go home."),
        ),
    },
    "fanfaro": {
        "greet": (
            _("Yes, it is really me. Please, stay seated."),
            _("Fanfaro has arrived. The mystery may begin."),
            _("Autographs afterwards."),
            _("To make it fair, I shall use half my brain."),
        ),
        "shows": (
            _("Observe the wrist. Such elegance!"),
            _("A gift from Fanfaro. You may frame it."),
            _("Charming. I too was a beginner, for an hour."),
            _("Voilà! Hold your applause."),
        ),
        "refuted": (
            _("Naturally. I was testing you."),
            _("Exactly as I was about to foresee."),
            _("Fanfaro is never wrong. He is building suspense."),
            _("We shall leave that out of my memoirs."),
        ),
        "summoned": (
            _("Everyone wants Fanfaro near them."),
            _("Suspect me? With this face?"),
            _("Gently! The cape is silk."),
        ),
        "dawdles": (
            _("I do not walk slowly. I make an entrance."),
            _("Forgive me. I passed a mirror."),
            _("These dice do not know who I am."),
        ),
        "gloats": (
            _("Speechless! I often have that effect."),
            _("Sometimes I amaze even myself."),
            _("The moustache, it tingles!"),
        ),
        "worries": (
            _("I was just about to ask that, but better."),
            _("Fanfaro does not sweat. He glistens."),
            _("Why is nobody looking at me?"),
        ),
        "consoles": (
            _("Courage. We cannot all be me."),
            _("Wrong, but with style. I approve."),
        ),
        "sulks": (
            _("My solution was more beautiful."),
            _("That was not Fanfaro. That was his cousin."),
        ),
        "wins": (
            _("I knew from the start, but you were having such fun."),
            _("I should like to thank myself."),
            _("The statue should be about so high."),
        ),
        "congratulates": (
            _("Bravo! I have taught you well."),
            _("Magnificent! For a moment I thought you were me."),
            _("I bow. Look quickly, it is rare."),
            _("Superb. You may be in my next book."),
        ),
    },
    "quanta": {
        "greet": (
            _("Good evening. You are the control group."),
            _("I am told this is fun. I shall measure it."),
            _("Ignore the hair. The experiment was a success."),
            _("Good luck. It doesn’t exist, but good luck."),
        ),
        "shows": (
            _("Your theory has met my evidence."),
            _("One sample. Do not shake it."),
            _("Disproved. Isn’t science lovely?"),
            _("Please cite me."),
        ),
        "refuted": (
            _("Not a mistake. A result."),
            _("Fascinating. Annoying, but fascinating."),
            _("I am going to need a bigger blackboard."),
            _("At least nothing went bang."),
        ),
        "summoned": (
            _("Teleportation! And I wasn’t taking notes."),
            _("I was an object at rest."),
            _("I am the scientist, not the specimen."),
        ),
        "dawdles": (
            _("On average, I have already arrived."),
            _("I should like to weigh those dice."),
            _("Continents move at about this speed."),
        ),
        "gloats": (
            _("No objections? Then I shall publish."),
            _("Zero cards. My favourite number."),
            _("I am experiencing a slight “eureka”."),
        ),
        "worries": (
            _("That was not in my model."),
            _("My pulse has risen by two. Alarming."),
            _("Significant. I wish it weren’t."),
        ),
        "consoles": (
            _("Thank you for your gift to science."),
            _("Correct, in some other universe."),
        ),
        "sulks": (
            _("I forgot to carry the one."),
            _("Reality has made an error."),
        ),
        "wins": (
            _("Which was to be proved."),
            _("I shall now celebrate. There."),
            _("A good result. Let us see if it repeats."),
        ),
        "congratulates": (
            _("Elegant. May I borrow your brain?"),
            _("I have checked it twice. Congratulations."),
            _("I shall name a beetle after you."),
            _("Well done. I am 94 per cent pleased for you."),
        ),
    },
    "umbra": {
        "greet": (
            _("It was raining when I came in. Indoors, too."),
            _("The name’s Umbra. Sorry about the puddle."),
            _("Another night, another case, same wet socks."),
            _("I work alone. But stay, it’s your game."),
        ),
        "shows": (
            _("You never saw this. You never saw me."),
            _("The truth, kid. It’s a little damp."),
            _("I slid the card over. “Nice try,” I said."),
            _("Your theory leaks like my roof."),
        ),
        "refuted": (
            _("The trail went cold. So did my cocoa."),
            _("Another blind alley. I collect them."),
            _("Somewhere, a saxophone sighed."),
            _("“Hm,” I thought. Out loud, apparently."),
        ),
        "summoned": (
            _("They always blame the one in the hat."),
            _("I’d just found a good shadow."),
            _("I came. The cloud came too."),
        ),
        "dawdles": (
            _("The way was long, like a Monday."),
            _("I’m not lost. I’m lurking."),
            _("Squelch, said my shoes."),
        ),
        "gloats": (
            _("It was quiet. Just how I like it."),
            _("For a second there, the rain stopped."),
            _("Nobody talked. That told me plenty."),
        ),
        "worries": (
            _("It was quiet. Too quiet."),
            _("Something cold ran down my neck. Rain, I hoped."),
            _("Somebody here was good. I hate that."),
        ),
        "consoles": (
            _("Tough break. Here, take my umbrella."),
            _("It rains on us all, kid. Mostly on me."),
        ),
        "sulks": (
            _("That’s not a tear. That’s weather."),
            _("I pulled my hat down. All the way."),
        ),
        "wins": (
            _("I walked off into the night. Wrong door. Cupboard."),
            _("Case closed. Umbrella open."),
            _("I almost smiled. It was a close thing."),
        ),
        "congratulates": (
            _("You’re good, kid. Get yourself a hat."),
            _("I tipped my hat. A pint of water fell out."),
            _("Nice work. If you need a partner, don’t call."),
            _("So that’s what sunshine looks like."),
        ),
    },
}
