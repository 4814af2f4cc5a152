"""Invented verses."""

COUNTRY = """Dust on my tailgate, cold beer by the creek
Mama's at church and I ain't been in a week
Granddaddy's tractor is rusting out back
Down a red dirt road by the old railroad track"""
RAP = """Pulled up in a foreign, got the racks in the duffle
Opps on the block, but my homies know the hustle
Shawty want a Rollie, I been trappin' for the bag
Ice on my wrist, drip so cold, check the tag"""
METAL = """Rotting in the ashes of a dying throne
Flesh and fire, darkness gnaws the bone
Hatred bleeds beneath a blackened sky
Chained to the altar, all the damned will die"""
CHRISTMAS = """Hang the tinsel, there's a reindeer in the lane
Santa left his sleigh beside the candy cane
Snow is on the holly and the stockings by the tree
Christmas morning has a parcel wrapped for me"""
