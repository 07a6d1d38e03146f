"""The stories of the giant strawberry, in which nobody is hurt or told off."""

from django.utils.translation import gettext_lazy as _

from .story import Story

STORY = Story(
    question=_("Who took it, what did they carry it in, and where did they hide it?"),
    openings=(
        _("%(victim)s grew a giant strawberry for the picnic, and now it has gone!"),
        _(
            "%(victim)s went to say good morning to the giant strawberry. There was only a giant "
            "dent!"
        ),
        _("%(victim)s sneezed three times. After the third, the giant strawberry had gone!"),
        _("%(victim)s has whipped a whole bathful of cream. But where is the giant strawberry?"),
        _("%(victim)s has been watering a red ball all morning. The giant strawberry has gone!"),
        _(
            "%(victim)s has won a prize for the biggest strawberry. Now there is a prize, and no "
            "strawberry!"
        ),
        _(
            "“Smile!” said %(victim)s, and took a photo of the giant strawberry. It is not in the "
            "photo!"
        ),
        _(
            "%(victim)s counted the giant strawberries. Yesterday there was one. Today there are "
            "none!"
        ),
        _("%(victim)s leant back against the giant strawberry, and fell over. It had gone!"),
        _("%(victim)s has knitted the giant strawberry a scarf. Now there is nobody in it!"),
        _("%(victim)s has washed a hundred jam jars. And now the giant strawberry has gone!"),
        _("%(victim)s was reading the giant strawberry a story. It did not stay for the end!"),
        _("A snail has rushed to %(victim)s with the news. The giant strawberry has gone!"),
        _("%(victim)s has looked under every leaf, and even in the teapot. No giant strawberry!"),
        _(
            "It is %(victim)s’s birthday. Here is the cake, and here are the candles. Where is the "
            "giant strawberry?"
        ),
        _(
            "%(victim)s put up a sign: “Do not touch the giant strawberry”. The sign is still "
            "there!"
        ),
        _(
            "“Ta-da!” said %(victim)s, and pulled the cloth off the giant strawberry. It was a "
            "cabbage!"
        ),
        _(
            "%(victim)s went in to fetch a bigger spoon, and came out to no giant strawberry at "
            "all!"
        ),
        _(
            "The scarecrow promised %(victim)s to watch the giant strawberry. He was facing the "
            "wrong way!"
        ),
        _(
            "%(victim)s has looked with glasses on, and with glasses off. Still no giant "
            "strawberry!"
        ),
    ),
    crimes=(
        _(
            "While %(victim)s had a nap, %(suspect)s popped the strawberry into %(weapon)s, and "
            "hid it in %(room)s."
        ),
        _("On tiptoe, %(suspect)s carried the strawberry to %(room)s in %(weapon)s."),
        _(
            "Heave-ho! %(suspect)s got the strawberry into %(weapon)s, and puffed all the way to "
            "%(room)s."
        ),
        _("Dressed up as a bush, %(suspect)s took the strawberry to %(room)s in %(weapon)s."),
        _(
            "“Look, a flying cow!” said %(suspect)s, and ran to %(room)s with the strawberry in "
            "%(weapon)s."
        ),
        _(
            "Plop! The strawberry rolled into %(weapon)s, and %(suspect)s whisked it off to "
            "%(room)s."
        ),
        _(
            "Walking backwards, to muddle the footprints, %(suspect)s took the strawberry to "
            "%(room)s in %(weapon)s."
        ),
        _(
            "Before breakfast, still in pyjamas, %(suspect)s put the strawberry in %(weapon)s and "
            "crept to %(room)s."
        ),
        _(
            "Forty ants helped %(suspect)s to lift the strawberry into %(weapon)s, and march it to "
            "%(room)s."
        ),
        _(
            "Whistling a little tune, %(suspect)s strolled to %(room)s. The strawberry was in "
            "%(weapon)s, under a sock."
        ),
        _(
            "It took three tries, but %(suspect)s squeezed the strawberry into %(weapon)s, and "
            "then into %(room)s."
        ),
        _(
            "By the light of a glow-worm, %(suspect)s took the strawberry to %(room)s in "
            "%(weapon)s."
        ),
        _("“Shh!” said %(suspect)s to the strawberry, in %(weapon)s, all the way to %(room)s."),
        _(
            "With a hop, a skip and a wobble, %(suspect)s got the strawberry to %(room)s in "
            "%(weapon)s."
        ),
        _(
            "Splashing through every puddle, %(suspect)s took the strawberry to %(room)s in "
            "%(weapon)s."
        ),
        _(
            "Wearing a false moustache, %(suspect)s put the strawberry in %(weapon)s, and went to "
            "%(room)s. The strawberry wore one too."
        ),
        _(
            "Boing! A see-saw shot the strawberry into %(weapon)s, and %(suspect)s ran with it to "
            "%(room)s."
        ),
        _(
            "While %(victim)s sang in the bath, %(suspect)s took the strawberry to %(room)s in "
            "%(weapon)s."
        ),
        _("On roller skates, %(suspect)s whizzed to %(room)s with the strawberry in %(weapon)s."),
        _(
            "Hic! %(suspect)s had hiccups all the way to %(room)s, and the strawberry bounced "
            "about in %(weapon)s."
        ),
    ),
    motives=(
        _("It was meant to be a surprise for %(victim)s."),
        _("The strawberry looked lonely."),
        _("%(suspect)s thought that the strawberry might like a holiday."),
        _("It looked like rain, and the strawberry had no boots."),
        _("They were playing hide-and-seek, and the strawberry needed help."),
        _("%(suspect)s only wanted one sniff. And then one more."),
        _("%(suspect)s needed a pillow."),
        _("A caterpillar had been looking at it, and holding a fork."),
        _("%(suspect)s wanted to teach it to dance."),
        _("%(suspect)s was going to be a clown, and needed a nose."),
        _("It was show-and-tell at school."),
        _("%(suspect)s wanted to show it to a very small blueberry."),
        _("%(suspect)s was tidying up, for once."),
        _("The bees were being noisy, and the strawberry could not sleep."),
        _("%(suspect)s had always wanted a pet."),
        _("The pirates needed treasure, and %(suspect)s was the pirates."),
        _("%(suspect)s wanted to find out if it would grow into a watermelon."),
        _("It was a magic trick. %(suspect)s had only learnt the first half."),
        _("%(suspect)s thought that it was blushing because everyone was staring."),
        _("%(suspect)s just loves playing detectives, and somebody had to start."),
    ),
    caught=(
        _("The strawberry is back in time for the picnic. Everyone gets a slice."),
        _("%(suspect)s says sorry, and does all the washing-up."),
        _("They make so much jam that even the jam has jam on it."),
        _("Everyone eats until their whiskers are pink."),
        _("%(victim)s gives %(suspect)s a hug, and a seed to grow at home."),
        _("Next year, %(victim)s is going to grow a very small pea."),
        _("There is strawberry milk for all, with one very long straw."),
        _("The strawberry now wears a little bell."),
        _("They all roll it home together, and only land in the pond once."),
        _("The picnic lasts for three days."),
        _("%(victim)s laughs so much that the teacups rattle."),
        _("There is one bite missing. Nobody says a word."),
        _("They bake a tart so big that it needs its own chair."),
        _("%(suspect)s promises to ask first next time. Or at least second."),
        _("Everyone is so sticky that they have to go home in one lump."),
        _("Even the worms get a piece, with tiny napkins."),
        _("The leaves make a fine sunshade, and everyone has a nap."),
        _("There is ice cream for everyone. Guess which flavour!"),
        _("The snail arrives just as the last slice is cut. It is for him."),
        _("Hooray! And now, has anybody seen the cream?"),
    ),
    culprit_lost=(
        _("%(player)s says sorry, and everyone gets a big slice."),
        _("So that is why %(player)s has such sticky fingers!"),
        _("%(player)s had forgotten all about it, and was looking hardest of all."),
        _("%(player)s goes as red as the strawberry, and gets a hug."),
    ),
    culprit_won=(
        _("So %(player)s had it all along! Everyone laughs, and gets a big slice."),
        _("“Oh, it was me!” says %(player)s. What a clever detective!"),
        _("%(player)s hid it and %(player)s found it, so that makes two slices."),
        _("%(player)s is so good at hiding things that it took %(player)s to find it."),
        _("%(player)s has caught %(player)s! They shake hands, which is tricky."),
        _("%(player)s is the best detective in the garden, and the best at hiding things too."),
        _("%(player)s gets a medal for finding it, and a tickle for taking it."),
        _("%(player)s followed the footprints all the way to %(player)s’s own feet."),
        _("“I thought that it looked familiar,” says %(player)s."),
        _("%(player)s tells %(player)s not to do it again. %(player)s promises."),
    ),
    unsolved=(
        _("In the end it turns up by itself, just in time for the picnic."),
        _("In the end, everyone just follows the wasps."),
        _("Never mind! %(victim)s has a giant raspberry as well."),
        _("%(suspect)s brings it back, with a bow on top."),
        _("Just then it rolls past, all on its own."),
        _("%(suspect)s cannot keep a secret, and gets the giggles."),
        _("The ants find it first, and carry it home."),
        _("%(victim)s knew all along, and has already made the custard."),
        _("Everyone shuts their eyes and counts to ten, and there it is!"),
        _("A little bird tells them where to look."),
        _("%(suspect)s puts it back on tiptoe, and looks very surprised."),
        _("They stop for a rest, and find that they are sitting on it."),
        _("It smells so good that their noses find it for them."),
        _("The mole pops up and asks whose it is."),
        _("%(suspect)s draws everyone a map, with a big red cross."),
        _("What a tricky one! Everyone gets a biscuit for trying."),
        _("The snail saw everything, and will be here by Friday to tell them."),
        _("%(victim)s calls “Teatime!”, and %(suspect)s comes running with it."),
        _("By morning it is back in its patch, wearing a scarf."),
        _("The strawberry wins at hide-and-seek, and gets a medal."),
    ),
    own_motives={
        "fox": (_("Rusty only wanted to paint its picture, and it would not keep still."),),
        "duck": (_("Dotty thought that it was a big red egg, and sat on it to keep it warm."),),
        "frog": (_("Finn wanted to count its seeds, and kept having to start again."),),
        "rabbit": (_("Posy was afraid that it would get sunburnt. It did look very red."),),
    },
)
