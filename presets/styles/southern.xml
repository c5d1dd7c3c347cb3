<?xml version="1.0" encoding="UTF-8"?>
<Style version="1" name="Southern" title="Mediterranean">
  <Storeys edge="1.4" middle="3.4"/>
  <TownNames starts="Val Mont Cas Bel Ser Por Mar Al Tor Cor Oli Sal Ven Luc Ar Fior Tal Ben Rav Mir
                     Sor Pal Cal Ver Lor Tar Bri Nov Ost Cam Fal Gir Lim Mad Orv Pes Rocc Sab Tev Vit"
             ends="ena ara ello ona ino essa avia eta ora ano"/>
  <Builds wood="0.9" iron="1" stone="1.2" clay="1.1" gold="1"/>

  <Landmark function="temple" blueprint="Temple"/>
  <Landmark function="keep" blueprint="Keep"/>
  <Landmark function="palace" blueprint="Hall"/>
  <Landmark function="inn" blueprint="Inn" storeys="2 3"/>
  <Landmark function="hall" blueprint="Hall"/>
  <Building function="house" blueprint="House" centrality="0.25 1" weight="10"/>
  <Building function="cottage" blueprint="Cottage" centrality="0 0.35" storeys="1 2" weight="10"/>
  <Building function="shop" blueprint="Shop" centrality="0.45 1" storeys="2 12" weight="3.5"/>
  <Building function="inn" blueprint="Inn" centrality="0.1 1" width="9 100" storeys="2 12" weight="1.2"/>
  <Building function="smithy" blueprint="Smithy" centrality="0 0.6" width="7.5 100" storeys="1 1" weight="0.8"/>
  <Building function="barn" blueprint="Barn" centrality="0 0.15" width="8 100" storeys="1 1" weight="3"/>
  <Building function="mill" blueprint="Mill" centrality="0 0.1" storeys="1 1" weight="1" detached="true"/>
  <Building function="tower" blueprint="Tower" centrality="0.5 1" width="0 7" storeys="4 5" weight="0.7"/>
  <Building function="house" blueprint="Terrace" centrality="0.15 0.7" width="9.2 100" storeys="2 3" weight="2"/>
  <Building function="house" blueprint="CourtyardHouse" centrality="0.2 1" width="9.8 100" storeys="1 2" weight="3"/>
  <Building function="warehouse" blueprint="Warehouse" centrality="0.3 0.9" width="6.5 9.5" storeys="3 4" weight="0.7"/>
  <Building function="hovel" blueprint="Hovel" centrality="0 0.12" width="0 8" storeys="1 1" weight="4"/>
  <!-- These are built only as the landmark of a district, at a site, or where the designer places them. -->
  <Building function="tent" blueprint="Tent" weight="0"/>
  <Building function="watermill" blueprint="Watermill" weight="0"/>
  <Building function="castle" blueprint="Castle" storeys="4 5" weight="0"/>
  <Building function="cloister" blueprint="Cloister" weight="0"/>
  <Building function="lighthouse" blueprint="Lighthouse" weight="0"/>

  <Plan blueprint="Cottage, House, Shop, Inn, Smithy" cells="2222222 2222222 2222222 2222222 2222222 2222222 2222222"/>
  <Plan blueprint="House, Shop" cells="2222222 2222222 2222222 2222222 2222222 2222222 2222222"/>
  <Plan blueprint="Cottage, House, Shop, Inn" cells="2222000 2222000 2222222 2222222 2222222 2222222 2222222"/>
  <Plan blueprint="Cottage, House, Shop, Smithy" cells="0011111 0011111 2222222 2222222 2222222 2222222 2222222"/>
  <Plan blueprint="Cottage, Smithy" cells="2222222 2222222 2222222 2222222 0022220 0022220 0022220"/>
  <Plan blueprint="Inn" cells="2220222 2220222 2220222 2222222 2222222 2222222 2222222"/>
  <Plan blueprint="Tower" cells="3333333 3333333 3333333 3333333 3333333 3333333 3333333"/>
  <Setting name="RoofPitch" value="25"/>
  <Setting name="Overhang" value="0.5"/>
  <Setting name="Broadside" value="0.8"/>
  <Setting name="Broadside" blueprint="Warehouse, Hall, Temple, Barn" value="0"/>
  <Setting name="Broadside" blueprint="Terrace" value="1"/>
  <Setting name="RoofRise" blueprint="Hall, Temple" value="9"/>
  <Setting name="Wainscot" value="0"/>
  <Setting name="BeamSpacing" blueprint="Tent" value="0"/>
  <Setting name="BeamSpacing" blueprint="Temple" value="3.2"/>

  <Finish part="Wall" resource="wood" pattern="plaster" colours="#f7f0e1 #f2d49a #eebf9c #f5e4c3"/>
  <Finish part="Wall" resource="iron" pattern="plaster" colours="#c98a6e #e5bc9c #b87a64 #f0ddc0"/>
  <Finish part="Wall" resource="stone" pattern="masonry" colours="#e0cfa6 #d3c3a0 #d9d2c0"/>
  <Finish part="Wall" resource="clay" pattern="masonry" colours="#d29a74 #ecd3ac #e0b088 #f3e8d2 #c48868" span="1.4"/>
  <Finish part="Wall" resource="gold" pattern="plaster" colours="#fbf7ec #f4ecd8"/>
  <Finish part="Roof" resource="wood" pattern="tile" colours="#c98f6c #a86a52 #dcbc98 #7d6256 #b3a48f"/>
  <Finish part="Roof" resource="iron" pattern="plate" colours="#6f978c #66696e #8aa397 #a8795e" metal="0.35"
          rough="0.65"/>
  <Finish part="Roof" resource="stone" pattern="tile" colours="#b5795a #8f8a86 #c48f6a #9a6650 #a8705a"/>
  <Finish part="Roof" resource="clay" pattern="tile" colours="#b86c50 #c99070 #7f5a4e #dcbd9a #9c9184 #a87c64"/>
  <Finish part="Roof" resource="gold" pattern="plate" colours="#dcbb7c #c9a266 #7d9f92" metal="0.5" rough="0.45"/>
  <Finish part="Trim" pattern="plain" colours="#efe7d6"/>
  <Finish part="Trim" resource="wood" pattern="plain" colours="#8a6644"/>
  <Finish part="Trim" resource="iron" pattern="plain" colours="#5b626b #6e6259"/>
  <Finish part="Trim" resource="clay" pattern="plain" colours="#ecd9b4"/>
  <Finish part="Trim" resource="gold" pattern="plain" colours="#c99c2e" metal="0.85" rough="0.45"/>
  <Finish part="Door" pattern="plain" colours="#3f7089 #52795a #7a4e2d"/>
  <Finish part="Base" pattern="masonry" colours="#d6c7a4 #c9bc9f"/>
  <Finish part="Wall" blueprint="Temple, Keep, Castle, Cloister" pattern="masonry" colours="#e3d3ac"/>
  <Finish part="Wall" blueprint="Lighthouse" pattern="plaster" colours="#f4f1e8"/>
  <Finish part="Wall" blueprint="Hovel" pattern="plaster" colours="#b59c76 #a48a68 #c2ad88"/>
  <Finish part="Roof" blueprint="Hovel" pattern="thatch" colours="#a88f58 #93805a"/>
  <Finish part="InnerWall" pattern="plaster" colours="#f5eedd #f0d9b0 #ecd0bc"/>
  <Finish part="GroundFloor" pattern="masonry" colours="#c48a64 #b87c5a" span="1.6"/>
  <Finish part="InnerWall" blueprint="Temple, Keep, Castle, Cloister" pattern="masonry" colours="#e8dcc0"/>
  <Finish part="InnerWall" blueprint="Tent" pattern="plaster" colours="#ddd0b0"/>
  <Finish part="Ceiling" blueprint="Tent" pattern="plaster" colours="#ddd0b0"/>

  <Block function="Covering" method="Roofs.Hip"/>
  <Block function="Covering" blueprint="Temple, Warehouse" method="Roofs.Gable"/>
  <Block function="Loft" method="Roofing.Oculus"/>
  <Block function="Chimney" method="Roofs.Stack"/>
  <Block function="Spire" method="Spires.Belfry"/>
  <Block function="Spire" blueprint="Keep, Castle" method="Spires.Battlements"/>
  <Block function="Rooftop" blueprint="Temple" method="Roofs.GreatDome"/>
  <Block function="Framing" method="Frames.Corbels"/>
  <Block function="Framing" resource="iron" method="Frames.Straps"/>
  <Block function="Framing" resource="stone" method="Frames.Quoins"/>
  <Block function="Window" method="Openings.Shuttered"/>
  <Block function="Window" method="Openings.Flowered"/>
  <Block function="Window" blueprint="Hall, Temple, Keep, Castle, Cloister" method="Openings.Lancet"/>
  <Block function="Window" blueprint="Castle" method="Lights.Loophole"/>
  <Block function="Window" blueprint="Hovel" method="Openings.Casement"/>
  <Block function="Door" method="Openings.Portal"/>
  <Block function="Door" method="Openings.Planked"/>
  <Block function="Door" blueprint="Shop, Warehouse, Hovel" method="Openings.Planked"/>
  <Block function="Balcony" method="Fittings.Railing"/>
  <Block function="Shopfront" method="Fittings.Awning"/>
  <Block function="Sign" method="Fittings.Signboard"/>
  <Block function="Doorlights" method="Fittings.Lanterns"/>
  <Block function="Banners" method="Fittings.Banners"/>
  <Block function="Doorside" method="Fittings.Jars"/>
  <Block function="Workbench" method="Fittings.Anvil"/>
  <Block function="Hay" method="Fittings.Bales"/>
  <Block function="Forge" method="Fittings.Furnace"/>

  <Towns main="7" secondary="4.6" lane="3.2" blockDepth="40" blockLength="68" walls="true" wallsFrom="150" fields="true"
         districts="docks, market, castle, temple, rich, gardens, craft, slum, suburb, village"
         sites="farmstead, monastery, camp, mine, watchtower"/>
  <Pattern name="organic" weight="10"/>
  <Pattern name="hill" weight="16"/>
  <Pattern name="linear" weight="8"/>
  <Pattern name="grid" weight="5"/>

  <Enterable functions="inn, shop, temple, keep, castle, hall, guildhall, palace, cloister, lighthouse"/>
  <!-- On each floor one arrives in the first room that is listed for it. -->
  <Room name="parlour" function="house, cottage, tower" storeys="ground" area="20" hearth="true"
        furniture="Table, Shelves*1, Bench*1, Chest*1, Barrel, Rug, Hanging*1, Lantern*1"/>
  <Room name="taproom" function="inn" storeys="ground" area="48" hearth="true"
        furniture="Counter, Casks, Table*2, RoundTable*3, Shelves, Bench*2, Barrel*2, Hanging*2,
                   Sconce*3, Chandelier*1"/>
  <Room name="shop" function="shop" storeys="ground" area="24" hearth="true"
        furniture="Counter, Shelves*3, Display*2, Barrel*1, Sacks*2, Crates*1, Hanging*1, Lantern*2"/>
  <Room name="forge" function="smithy" area="30" hearth="true"
        furniture="Anvil, Rack*1, Worktable, Barrel*2, Crates, Lantern*1"/>
  <Room name="room" function="hovel, tent" area="14" hearth="true"
        furniture="Bed, Chest, Barrel, Sacks, RoundTable, Lantern"/>
  <Room name="threshing floor" function="barn" area="50" furniture="Hay*5, Sacks*3, Barrel*2, Crates*1, Lantern*1"/>
  <Room name="storeroom" function="warehouse" area="40" hearth="true"
        furniture="Crates*7, Casks*1, Barrel*4, Sacks*3, Lantern*1"/>
  <Room name="mill floor" function="mill, watermill" storeys="ground" area="24" hearth="true"
        furniture="Millstones, Sacks*3, Barrel*1, Lantern*1"/>
  <Room name="loft" function="mill, watermill" storeys="upper" area="20" hearth="true"
        furniture="Sacks*3, Crates*2, Bed, Lantern*1"/>
  <Room name="watch room" function="lighthouse" area="25" furniture="Bed, Desk, Barrel*2, Crates*1, Lantern*1"/>
  <Room name="nave" function="temple" area="300" furniture="Altar, Pew*26, Candlestand*6, Hanging*6, Chandelier*5"/>
  <Room name="hall" function="keep, castle, hall, guildhall, palace" storeys="ground" area="70" hearth="true"
        furniture="Throne, LongTable*2, Table*1, Rack*1, Bench*2, Hanging*4, Sconce*4, Candlestand*1, Chandelier*1"/>
  <Room name="refectory" function="cloister" storeys="ground" area="60"
        furniture="LongTable*1, Table*1, Shelves*1, Candlestand*2, Lantern*2"/>
  <Room name="landing" function="house, cottage, tower, inn, shop, keep, castle, hall, guildhall, palace, cloister"
        storeys="upper" area="6" hearth="true" corridor="true" furniture="Chest, Bench, Hanging*1, Sconce*1"/>
  <Room name="kitchen" function="house, cottage, tower" storeys="ground" area="12" beside="parlour" hearth="true"
        furniture="Oven, Worktable*1, Shelves*1, Barrel*1, Sacks*1, Lantern*1"/>
  <Room name="kitchen" function="inn" storeys="ground" area="17" beside="taproom" hearth="true"
        furniture="Oven, Worktable*1, Shelves*1, Barrel*2, Sacks*1, Lantern*1"/>
  <Room name="kitchen" function="keep, castle, cloister" storeys="ground" area="22" hearth="true"
        furniture="Oven, Worktable*2, Shelves*1, Barrel*2, Sacks*1, Lantern*1"/>
  <Room name="workroom" function="shop" storeys="ground" area="14" beside="shop" hearth="true"
        furniture="Worktable*1, Shelves*1, Crates*2, Barrel*1, Lantern*1"/>
  <Room name="bedroom" function="cottage" storeys="ground" area="11" beside="parlour"
        furniture="Bed, Chest, Rug, Sconce"/>
  <Room name="pantry" function="house, cottage, inn, keep, castle, cloister" storeys="ground" area="7"
        beside="kitchen" furniture="Shelves*1, Barrel*2, Sacks*1, Crates, Sconce"/>
  <Room name="store" function="shop, smithy" storeys="ground" area="8"
        furniture="Crates*3, Barrel*2, Sacks*1, Shelves, Sconce"/>
  <Room name="chapter house" function="cloister" storeys="ground" area="45"
        furniture="Altar, Pew*4, Candlestand*2, Lantern*2"/>
  <Room name="library" function="cloister" area="35" most="3" furniture="Bookcase*5, Desk*2, Candlestand*1, Lantern*1"/>
  <Room name="council room" function="hall, guildhall, palace" storeys="upper" area="55" hearth="true"
        furniture="LongTable*1, Bookcase*1, Hanging*3, Bench*2, Chandelier*1"/>
  <Room name="office" function="hall, guildhall, palace" area="20" most="8"
        furniture="Desk*1, Bookcase*2, Chest, Rug, Lantern*1"/>
  <Room name="bedroom" function="house, cottage, tower, shop" storeys="upper" area="16" most="8" hearth="true"
        furniture="Bed, Chest*1, Desk, Shelves, Rug, Hanging, Lantern"/>
  <Room name="bedroom" function="inn" storeys="upper" area="12" most="24" hearth="true"
        furniture="Bed*1, Chest, Bench, Rug, Sconce"/>
  <Room name="chamber" function="keep, castle" storeys="upper" area="26" most="6" hearth="true"
        furniture="Bed, Chest*1, Desk, RoundTable, Rug, Hanging*2, Candlestand, Lantern*1"/>
  <Room name="armoury" function="keep, castle" storeys="upper" area="16"
        furniture="Rack*3, Chest*1, Barrel*1, Sconce*1"/>
  <Room name="cell" function="cloister" storeys="upper" area="16" most="40" furniture="Bed, Desk, Chest, Sconce"/>

  <Furniture name="Table" size="1.7 0.8 1.7" stands="free" method="Furniture.Table"/>
  <Furniture name="RoundTable" size="1.4 0.8 1.4" stands="free" method="Furniture.RoundTable"/>
  <Furniture name="LongTable" size="1.9 0.8 4.5" stands="free" method="Furniture.Table"/>
  <Furniture name="Bench" size="1.6 0.45 0.38" method="Furniture.Bench"/>
  <Furniture name="Pew" size="2.6 0.95 0.55" stands="rows" method="Furniture.Pew"/>
  <Furniture name="Throne" size="2.6 2.7 1.8" stands="focus" method="Furniture.Throne"/>
  <Furniture name="Altar" size="3.2 3 1.9" stands="focus" method="Furniture.Altar"/>
  <Furniture name="Bed" size="1.25 0.95 2.05" stands="corner" method="Furniture.Bed"/>
  <Furniture name="Chest" size="0.9 0.55 0.5" method="Furniture.Chest"/>
  <Furniture name="Shelves" size="1.3 1.8 0.36" method="Furniture.Shelves"/>
  <Furniture name="Bookcase" size="1.2 1.8 0.34" method="Furniture.Bookcase"/>
  <Furniture name="Barrel" size="0.62 0.88 0.62" stands="corner" method="Furniture.Barrel"/>
  <Furniture name="Casks" size="1.4 1.4 0.75" stands="corner" method="Furniture.Casks"/>
  <Furniture name="Crates" size="0.85 1.2 0.8" stands="corner" method="Furniture.Crates"/>
  <Furniture name="Sacks" size="1 0.75 0.48" method="Furniture.Sacks"/>
  <Furniture name="Hay" size="1.4 1.5 0.9" stands="corner" method="Furniture.Hay"/>
  <Furniture name="Counter" size="2.1 1.08 1.4" method="Furniture.Counter"/>
  <Furniture name="Display" size="1.3 1 0.75" stands="free" method="Furniture.Display"/>
  <Furniture name="Worktable" size="1.5 0.85 0.7" method="Furniture.Worktable"/>
  <Furniture name="Desk" size="1.2 0.8 1" method="Furniture.Desk"/>
  <Furniture name="Oven" size="1.2 1.4 0.95" stands="corner" method="Furniture.Oven"/>
  <Furniture name="Anvil" size="0.75 0.85 0.55" stands="free" method="Furniture.Anvil"/>
  <Furniture name="Millstones" size="1.6 1.5 1.6" stands="free" method="Furniture.Millstones"/>
  <Furniture name="Rack" size="1.2 1.85 0.3" method="Furniture.Rack"/>
  <Furniture name="Rug" size="1.6 0.03 2.2" stands="free" method="Furniture.Rug"/>
  <Furniture name="Hanging" size="0.85 1.15 0.04" lift="1.15" method="Furniture.Hanging"/>
  <Furniture name="Sconce" size="0.15 0.35 0.18" lift="1.9" method="Furniture.Sconce"/>
  <Furniture name="Candlestand" size="0.36 1.5 0.36" method="Furniture.Candlestand"/>
  <Furniture name="Lantern" size="0.25 0.5 0.25" stands="ceiling" method="Furniture.Lantern"/>
  <Furniture name="Chandelier" size="1.1 0.85 1.1" stands="ceiling" method="Furniture.Chandelier"/>
</Style>
