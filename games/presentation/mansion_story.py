"""The stories of Mr Boddy's house. They name no room or servant, so they suit the cottage too."""

from django.utils.translation import gettext_lazy as _

from .story import Story

STORY = Story(
    question=_("Who did it, with what, and where? The answer is sealed in the envelope."),
    openings=(
        _("A storm has taken the bridge, the telephone is dead, and so is %(victim)s."),
        _(
            "%(victim)s promised a surprise after dinner, and has been found dead. That was not "
            "the surprise."
        ),
        _(
            "It is a night for party games. %(victim)s was winning at sleeping lions, until "
            "somebody checked."
        ),
        _(
            "Snow has blocked the lane, and nobody can leave. Least of all %(victim)s, who has "
            "been murdered."
        ),
        _(
            "%(victim)s was to sign a new will at nine. At five to nine, the old one came into "
            "force."
        ),
        _(
            "The lights went out for one minute. When they came back, %(victim)s was dead and the "
            "cheese had gone."
        ),
        _(
            "At dinner, everyone drank to a long life for %(victim)s. It turns out that one of "
            "them did not mean it."
        ),
        _(
            "%(victim)s has never once been late for supper. Tonight the soup is cold, and so is "
            "the host."
        ),
        _(
            "The guests were calling up spirits, for fun. The first to answer was %(victim)s, "
            "which was how they found out."
        ),
        _(
            "Fog lies thick on the moor, and %(victim)s lies on the carpet. Only the fog is "
            "expected to lift."
        ),
        _(
            "%(victim)s invited everyone to a murder mystery evening. The host plays the body, and "
            "is alarmingly good."
        ),
        _(
            "“Over my dead body,” said %(victim)s at tea. By supper, somebody had agreed to the "
            "terms."
        ),
        _(
            "Fireworks are bursting over the village. Everyone said “Ooh”, except %(victim)s, who "
            "said “Argh”."
        ),
        _(
            "Only this morning, the doctor gave %(victim)s thirty more years. Somebody has given a "
            "second opinion."
        ),
        _(
            "It is New Year’s Eve. %(victim)s had resolved to give up sugar, and has now given up "
            "everything."
        ),
        _(
            "At the fancy dress party, the prize for best corpse went to %(victim)s, who had come "
            "as a pirate."
        ),
        _(
            "A scream, a thud, and then silence. It is the first time that %(victim)s has let "
            "anyone else get a word in."
        ),
        _(
            "%(victim)s had just announced a book of memoirs, with all the names left in. It will "
            "now be a short book."
        ),
        _(
            "It is the hottest night of the summer. %(victim)s has been found dead, and every "
            "guest was “just getting some air”."
        ),
        _(
            "%(victim)s had not an enemy in the world, only old friends. Tonight they all came to "
            "stay. Enemies would have been safer."
        ),
    ),
    crimes=(
        _(
            "As the clock struck midnight, %(suspect)s followed %(victim)s into %(room)s, carrying "
            "%(weapon)s."
        ),
        _(
            "Under cover of a thunderclap, %(suspect)s met %(victim)s in %(room)s, and let "
            "%(weapon)s do the talking."
        ),
        _(
            "Between the soup and the fish, %(suspect)s slipped off to %(room)s with %(weapon)s, "
            "and was back in time to ask where %(victim)s had got to."
        ),
        _(
            "“Close your eyes, I have something for you,” said %(suspect)s to %(victim)s, in "
            "%(room)s. It was %(weapon)s."
        ),
        _(
            "For two hours %(suspect)s stood behind a curtain in %(room)s, with %(weapon)s and a "
            "sandwich, waiting for %(victim)s."
        ),
        _(
            "A note lured %(victim)s to %(room)s. It promised cake. There was only %(suspect)s, "
            "with %(weapon)s."
        ),
        _(
            "In stockinged feet, %(suspect)s crept into %(room)s with %(weapon)s. %(victim)s never "
            "looked up from the crossword."
        ),
        _(
            "The gramophone was playing a waltz when %(suspect)s asked %(victim)s into %(room)s "
            "for one last dance, with %(weapon)s."
        ),
        _(
            "There was an argument in %(room)s. %(victim)s had the better points, but %(suspect)s "
            "had %(weapon)s."
        ),
        _(
            "Having knocked politely, %(suspect)s entered %(room)s with %(weapon)s. %(victim)s had "
            "always insisted on good manners."
        ),
        _(
            "It took %(suspect)s three wrong doors to find %(victim)s in %(room)s, with %(weapon)s "
            "hidden under a tea towel all the way."
        ),
        _(
            "“You wouldn’t dare,” said %(victim)s, in %(room)s. %(suspect)s looked at %(weapon)s, "
            "and found that this was not so."
        ),
        _(
            "Pleading a headache, %(suspect)s went up early, came down the drainpipe with "
            "%(weapon)s, and surprised %(victim)s in %(room)s."
        ),
        _(
            "The cat saw it all: %(suspect)s, %(weapon)s, and %(victim)s dozing in %(room)s. The "
            "cat did nothing."
        ),
        _(
            "During hide-and-seek, %(victim)s hid in %(room)s. %(suspect)s counted to a hundred, "
            "and picked up %(weapon)s."
        ),
        _(
            "It was all in the diary that %(suspect)s kept: “Eight, drinks. Nine, %(victim)s, in "
            "%(room)s. Bring %(weapon)s.”"
        ),
        _(
            "Gift-wrapped, with a bow, %(weapon)s went unnoticed as %(suspect)s carried it to "
            "%(victim)s in %(room)s."
        ),
        _(
            "Everyone else was looking at the moon when %(suspect)s found %(victim)s alone in "
            "%(room)s, and %(weapon)s within reach."
        ),
        _(
            "One fuse, pulled by %(suspect)s, put %(room)s in darkness. %(victim)s asked who was "
            "there, and %(weapon)s answered."
        ),
        _(
            "After a week of practice on a marrow, %(suspect)s took %(weapon)s to %(room)s, where "
            "%(victim)s was winding the clock."
        ),
    ),
    motives=(
        _("%(victim)s knew a secret, and was just about to tell."),
        _("%(victim)s always told people how the book ended."),
        _(
            "%(victim)s had come home with nine hundred holiday slides, and had got as far as the "
            "twelfth."
        ),
        _("%(victim)s was leaving everything to a parrot, and the parrot had begun to gloat."),
        _("%(victim)s had taken up the bagpipes, and meant to stick at it."),
        _("For eleven years, %(victim)s had been keeping back one piece of every jigsaw."),
        _("%(victim)s had discovered that the prize-winning jam came from a shop."),
        _("%(victim)s had lent %(suspect)s a fiver in 1921, and had just worked out the interest."),
        _("%(victim)s put the milk in first, and was proud of it."),
        _("%(victim)s had said “I told you so”. Worse, it was true."),
        _("%(victim)s had found the old school photograph, and was having it enlarged."),
        _("%(victim)s ate the chocolates, and put the wrappers back in the box."),
        _(
            "%(victim)s had given %(suspect)s a vase for Christmas. %(suspect)s had given it to "
            "%(victim)s the year before."
        ),
        _("%(victim)s had begun the story about the salmon again."),
        _("%(victim)s had planted a hedge four inches too far to the left."),
        _("%(victim)s knew who had written the anonymous poems, and had corrected the spelling."),
        _("%(victim)s had guessed %(suspect)s’s age, in company, and had got it right."),
        _("%(victim)s had proposed that they split the bill evenly, after ordering the lobster."),
        _("The dog liked %(victim)s better, and it was %(suspect)s’s dog."),
        _("%(victim)s cheated at board games, and looked in the envelope."),
    ),
    caught=(
        _("The constable is at the door."),
        _("%(suspect)s went quietly, pausing only to finish the trifle."),
        _("%(suspect)s made a run for it, and was arrested at the bus stop, fifty minutes later."),
        _("%(suspect)s got twenty years, and says that the food is better than it was here."),
        _("The guests agreed that %(suspect)s would not be asked again."),
        _("From prison, %(suspect)s sent a note of thanks for a lovely evening."),
        _("The constable had come by bicycle, so %(suspect)s had to ride on the handlebars."),
        _("%(suspect)s blamed an identical twin, and is still trying to find one."),
        _("The jury was out for four minutes, three of them for tea."),
        _("%(suspect)s fled through a secret passage, and came out in the same house."),
        _(
            "%(suspect)s confessed at such length that the constable had to send for a second "
            "pencil."
        ),
        _("The inspector arrived just as it was all over, and was promoted."),
        _("%(suspect)s asked for a lawyer. The lawyer heard the story, and asked for a brandy."),
        _("%(suspect)s now runs the prison library, where nobody returns a book late."),
        _("The house is for sale. The agent calls it “full of character”."),
        _(
            "%(suspect)s tried to pass as a standard lamp, and it worked until somebody wanted to "
            "read."
        ),
        _("The newspapers spelt the name wrong, which %(suspect)s considers the real crime."),
        _(
            "%(suspect)s is digging a tunnel with a teaspoon, and should be out a year after the "
            "sentence ends."
        ),
        _("“It was an accident,” said %(suspect)s, who had unfortunately kept the receipt."),
        _("%(suspect)s was led away, and the others agreed to do this again next weekend."),
    ),
    culprit_lost=(
        _(
            "%(player)s hunted the murderer all night, never tried a mirror, and did not get away "
            "with it."
        ),
        _("Nobody was more shocked than %(player)s, who had been there at the time."),
        _("%(player)s had questioned everyone in the house but one."),
        _("All evening, %(player)s had felt that the murderer was very close."),
        _("%(player)s had followed the footprints for hours, and there were more on every lap."),
        _("%(player)s had brought handcuffs for the culprit, and they were a perfect fit."),
        _("%(player)s’s notebook was a great help to the prosecution."),
    ),
    culprit_won=(
        _("And who led the search so ably? %(player)s, who did it, and got away with it."),
        _(
            "%(player)s solved the case, claimed the reward, and left before anyone had thought it "
            "through."
        ),
        _("“It was me!” cried %(player)s, and everyone was too busy clapping to call the police."),
        _("%(player)s did it, proved it, and is now writing the book. In Rio."),
        _("Asked how it was solved so fast, %(player)s modestly mentioned inside knowledge."),
        _("%(player)s made a citizen’s arrest of %(player)s, and granted bail."),
        _("The police were so impressed that they have offered %(player)s, who did it, a job."),
    ),
    unsolved=(
        _("The police are baffled, and the guests have all gone home."),
        _("The coroner has put it down to a draught."),
        _("%(suspect)s sent the largest wreath."),
        _("The file is still open. It is propping up a table at the police station."),
        _(
            "Nobody ever suspected %(suspect)s, who is free next weekend, if you are having people "
            "round."
        ),
        _("The inspector has ruled out everyone but the parrot."),
        _("%(suspect)s spoke movingly at the funeral, and in surprising detail."),
        _("The police have arrested a passing butler, out of habit."),
        _("%(suspect)s has bought the house, and changed just one carpet."),
        _("The trail went cold, and so did the pudding."),
        _("%(suspect)s kindly offered to look after the evidence."),
        _("Years later %(suspect)s confessed, but it was during the cup final."),
        _("The only witness was the goldfish, and it has forgotten."),
        _("A postcard has come from %(suspect)s. It says “Glad you’re not here”."),
        _("The village now runs a mystery tour. %(suspect)s sells the tickets."),
        _("The bloodhound led the police straight to the sausages."),
        _("%(suspect)s left fingerprints everywhere, but the cleaner comes on Tuesdays."),
        _("The insurers have decided that it was wear and tear."),
        _("%(suspect)s wrote in the visitors’ book: “Got a lot done. Will come again.”"),
        _("Scotland Yard has sent its best detective, who is still changing trains at Crewe."),
    ),
    own_motives={
        "scarlett": (
            _("Boddy had kept her letters, and had begun reading them aloud at dinner."),
            _("Boddy had seen her one film, and remembered which end of the horse she played."),
            _("Boddy had invited all three of her fiancés to the same lunch."),
            _("Boddy had taken her for her sister’s mother."),
        ),
        "mustard": (
            _("Boddy had found out where the Colonel really spent the war: Torquay."),
            _(
                "Boddy had looked closely at the Colonel’s medals. Two were for swimming, and one "
                "was chocolate."
            ),
            _(
                "Boddy had turned over the Colonel’s tiger skin, and read out the washing "
                "instructions."
            ),
            _("Boddy knew how the Colonel came by his old wound: a deckchair."),
        ),
        "white": (
            _("After thirty years of service, Boddy had called her soufflé “adequate”."),
            _("Boddy had walked across her wet floor. Then Boddy had walked back."),
            _("Boddy had rung the bell, three floors up, to ask her to pass the newspaper."),
            _("Boddy had at last given her a rise: a bedroom on a higher floor."),
        ),
        "green": (
            _("Boddy had asked, once too often, to see the accounts of the roof fund."),
            _(
                "Boddy had noticed that it was the same sermon every week, and had started joining "
                "in."
            ),
            _(
                "Boddy had met the “sick parishioner” whom he visited on Saturdays. It came third "
                "at Ascot."
            ),
            _("Boddy had wondered aloud how he came to win the church raffle nine years running."),
        ),
        "peacock": (
            _("Boddy had counted her late husbands, and then counted them again."),
            _("Boddy had dropped her famous pearls in hot tea, and they had sweetened it."),
            _("Boddy had traced her noble family all the way back to a whelk stall."),
            _("Boddy had put out seed for her hat."),
        ),
        "plum": (
            _("Boddy had found the book from which the Professor’s book was copied."),
            _(
                "Boddy had written to the Professor’s university. The reply came from a "
                "launderette."
            ),
            _("Boddy had looked under the Professor’s Roman vase, and found the price."),
            _("Boddy had said that it was “more of a comment than a question”."),
        ),
    },
)
